#include "asset/terrain/chunk_levels.h"

#include <meshoptimizer.h>

#include <cmath>

#include "asset/cook/cluster/tree.h"

namespace oriel {
namespace {

constexpr std::size_t group_clusters = 32;

Box bounds_of(std::span<const ChunkLevel> levels) {
    Box box;
    for (const ChunkLevel& level : levels) {
        for (const vec3& position : level.mesh.positions) box.add(position);
    }
    return box;
}

float grid_step_for(const Box& bounds) {
    constexpr int bits = 21;
    const dvec3 reach = glm::max(-bounds.min, bounds.max);
    return std::ldexp(1.0f, std::ilogb(std::max({reach.x, reach.y, reach.z})) - bits);
}

/// Cuts the triangles into runs that each fill a cluster.
std::vector<Patch> patches_of(const MeshData& mesh, const ClusterEncoding& encoding) {
    const std::vector<PackedVertex> packed = pack_vertices(mesh, encoding.flags, encoding.grid_step);
    std::vector<meshopt_Meshlet> meshlets(
        meshopt_buildMeshletsBound(mesh.indices.size(), cluster_max_vertices, cluster_max_triangles));
    std::vector<uint> vertices(mesh.indices.size());
    std::vector<std::uint8_t> corners(mesh.indices.size());
    meshlets.resize(meshopt_buildMeshletsScan(meshlets.data(), vertices.data(), corners.data(), mesh.indices.data(),
                                              mesh.indices.size(), packed.size(), cluster_max_vertices,
                                              cluster_max_triangles));
    std::vector<Patch> patches;
    for (const meshopt_Meshlet& meshlet : meshlets) {
        Patch& patch = patches.emplace_back();
        for (const uint vertex : std::span(vertices).subspan(meshlet.vertex_offset, meshlet.vertex_count))
            patch.vertices.push_back(packed[vertex]);
        const auto own_corners = std::span(corners).subspan(meshlet.triangle_offset, meshlet.triangle_count * 3);
        patch.indices.assign(own_corners.begin(), own_corners.end());
    }
    return patches;
}

}  // namespace

// All groups share one sphere, and those of a level one error, so that a view makes the same choice for all of them.
ClusterMesh cook_levels(std::span<const ChunkLevel> levels) {
    const Box bounds = bounds_of(levels);
    const ClusterEncoding encoding{cluster_has_normal, grid_step_for(bounds)};
    const vec4 sphere(bounds.center(), glm::length(bounds.half_size()));
    const auto error_of = [&](std::size_t level) {
        return level == 0 ? 0 : level == levels.size() ? never_simplified : levels[level].error + encoding.grid_step;
    };
    ClusterLevels groups(levels.size());
    for (uint level = 0; level < levels.size(); ++level) {
        for (Patch& patch : patches_of(levels[level].mesh, encoding)) {
            if (groups[level].empty() || groups[level].back().clusters.size() == group_clusters)
                groups[level].push_back({.lod_sphere = sphere, .lod_error = error_of(level + 1)});
            const DraftCluster draft{.patch = std::move(patch),
                                     .lod_sphere = sphere / encoding.grid_step,
                                     .lod_error = error_of(level) / encoding.grid_step,
                                     .level = level};
            groups[level].back().clusters.push_back(encode_cluster(draft, encoding));
        }
    }
    ClusterMesh mesh = assemble_block(groups);
    mesh.triangle_count = levels.front().mesh.indices.size() / 3;
    return mesh;
}

}  // namespace oriel
