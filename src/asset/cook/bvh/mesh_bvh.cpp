#include "asset/cook/bvh/mesh_bvh.h"

#include "asset/cook/bvh/build_bvh.h"
#include "asset/cook/cluster/block.h"
#include "base/error.h"

namespace oriel {

void for_each_source_triangle(const ClusterMesh& mesh,
                              const std::function<void(uint reference, const std::array<vec3, 3>& corners)>& visit) {
    if (mesh.topology != Topology::triangles) return;
    for (uint index = 0; index < mesh.cluster_count; ++index) {
        if (lod_level(cluster_at(mesh, index)) != 0) continue;
        const MeshData cluster = decode_cluster(mesh, index);
        const auto corner = [&](uint place) { return cluster.positions[cluster.indices[place]]; };
        for (uint first = 0; first < cluster.indices.size(); first += 3) {
            visit((mesh.node_count + index) * cluster_max_triangles + first / 3,
                  {corner(first), corner(first + 1), corner(first + 2)});
        }
    }
}

BvhTopology build_mesh_bvh(const ClusterMesh& mesh) {
    std::vector<BvhItem> items;
    for_each_source_triangle(mesh, [&](uint reference, const std::array<vec3, 3>& corners) {
        const auto& [a, b, c] = corners;
        items.push_back({.low = glm::min(glm::min(a, b), c), .leaf = reference, .high = glm::max(glm::max(a, b), c)});
    });
    return build_bvh(std::move(items));
}

void validate_bvh(const ClusterMesh& mesh) {
    level_starts(mesh.bvh);
    for (const uint reference : mesh.bvh.leaves) {
        const uint cluster = reference / cluster_max_triangles - mesh.node_count;
        if (cluster >= mesh.cluster_count ||
            reference % cluster_max_triangles >= triangle_count(cluster_at(mesh, cluster))) {
            fail("its BVH has a triangle that its clusters lack");
        }
    }
}

}  // namespace oriel
