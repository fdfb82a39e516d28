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
    return build_merged_bvh(std::array{&mesh}).topology;
}

MergedBvh build_merged_bvh(std::span<const ClusterMesh* const> meshes) {
    std::vector<BvhItem> items;
    std::vector<std::pair<uint, uint>> triangles;  // each reference after its part
    for (uint part = 0; part < meshes.size(); ++part) {
        for_each_source_triangle(*meshes[part], [&](uint reference, const std::array<vec3, 3>& corners) {
            const auto& [a, b, c] = corners;
            items.push_back({glm::min(glm::min(a, b), c), uint(items.size()), glm::max(glm::max(a, b), c)});
            triangles.emplace_back(part, reference);
        });
    }
    MergedBvh merged{build_bvh(std::move(items))};
    for (uint& leaf : merged.topology.leaves) std::tie(merged.parts.emplace_back(), leaf) = triangles[leaf];
    return merged;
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
