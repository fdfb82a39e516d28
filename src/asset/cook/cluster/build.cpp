#include "asset/cook/cluster/build.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "asset/cook/cluster/spatial.h"
#include "asset/cook/cluster/tree.h"
#include "asset/cook/lod/dag.h"
#include "asset/input_limits.h"
#include "base/error.h"
#include "base/parallel.h"

namespace oriel {
namespace {

constexpr std::size_t coarsest_group_clusters = 32;
constexpr float grid_reach = 1 << 24;

void check_reach(const MeshData& mesh, float reach) {
    parallel_for_small(mesh.positions.size(), [&](std::size_t i) {
        if (!glm::all(glm::lessThan(glm::abs(mesh.positions[i]), vec3(reach)))) {
            fail("vertex {} of a mesh is not a finite position within {} of the origin", i, reach);
        }
    });
}

std::vector<ClusterGroup> group_coarsest(std::span<const DraftCluster> clusters, const ClusterEncoding& encoding) {
    std::vector<vec3> centers;
    for (const DraftCluster& cluster : clusters) centers.emplace_back(cluster.bounds);
    const auto cells = split_spatially(centers, coarsest_group_clusters);
    std::vector<ClusterGroup> groups(cells.size());
    parallel_for(cells.size(), [&](std::size_t i) {
        std::vector<vec4> spheres;
        for (const uint index : cells[i]) {
            groups[i].clusters.push_back(encode_cluster(clusters[index], encoding));
            spheres.push_back(clusters[index].lod_sphere);
        }
        groups[i].lod_sphere = enclosing_sphere(spheres) * encoding.grid_step;
    });
    return groups;
}

/// A `grid_step` of 0 chooses one.
std::vector<ClusterMesh> build_together(std::span<const MeshData> meshes, float grid_step, Detail detail) {
    for (const MeshData& mesh : meshes) {
        check_mesh_arrays(mesh);
        check_reach(mesh, grid_step == 0 ? limits::coordinate : std::min(limits::coordinate, grid_step * grid_reach));
    }
    if (grid_step == 0) grid_step = choose_grid_step(meshes);

    std::vector<ClusterEncoding> encodings(meshes.size());
    std::vector<std::vector<PackedVertex>> vertices(meshes.size());
    parallel_for(meshes.size(), [&](std::size_t i) {
        encodings[i] = {attribute_flags(meshes[i]) | topology_flags(meshes[i].topology), grid_step};
        vertices[i] = pack_vertices(meshes[i], encodings[i].flags, grid_step);
    });
    const std::vector<Seams> seams = find_seams(meshes, vertices);

    std::vector<ClusterMesh> results(meshes.size());
    parallel_for(meshes.size(), [&](std::size_t i) {
        const MeshData& mesh = meshes[i];
        std::vector<DraftCluster> clusters = split_mesh(std::exchange(vertices[i], {}), mesh.indices, mesh.topology);
        ClusterLevels levels;
        if (detail == Detail::all_levels && mesh.topology == Topology::triangles) {
            levels = simplify_levels(clusters, mesh, seams[i], encodings[i]);
        }
        levels.push_back(group_coarsest(clusters, encodings[i]));
        results[i] = assemble_block(levels);
        results[i].topology = mesh.topology;
        results[i].deformation = mesh.deformation;
        results[i].triangle_count = mesh.topology == Topology::triangles ? mesh.indices.size() / 3 : 0;
    });
    return results;
}

}  // namespace

void check_mesh_arrays(const MeshData& mesh) {
    const std::size_t count = mesh.positions.size();
    for (const std::size_t size :
         {mesh.normals.size(), mesh.tangents.size(), mesh.uv0.size(), mesh.uv1.size(), mesh.colors.size()}) {
        if (size != 0 && size != count) fail("a mesh has {} positions, but an attribute of {} values", count, size);
    }
    if (mesh.indices.size() % corner_count(mesh.topology) != 0) {
        fail("a mesh has {} indices, which is no multiple of {}", mesh.indices.size(), corner_count(mesh.topology));
    }
    parallel_for_small(mesh.indices.size(), [&](std::size_t i) {
        if (mesh.indices[i] >= count) fail("a mesh of {} vertices has the index {}", count, mesh.indices[i]);
    });
}

ClusterMesh build_clusters(const MeshData& mesh, float grid_step, Detail detail) {
    if (int exponent = 0; grid_step != 0 && std::frexp(grid_step, &exponent) != 0.5f) {
        fail("the grid step {} is not a power of two", grid_step);
    }
    return std::move(build_together({&mesh, 1}, grid_step, detail).front());
}

std::vector<ClusterMesh> build_primitives(std::span<const MeshData> primitives, Detail detail) {
    return build_together(primitives, 0, detail);
}

}  // namespace oriel
