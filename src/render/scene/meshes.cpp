#include "render/scene/meshes.h"

#include "asset/cluster/block.h"
#include "base/error.h"

namespace oriel {
namespace {

/// Follows the groups from the largest error down, while each is one cluster made from the next.
uint count_lone_levels(const ClusterMesh& mesh) {
    if (mesh.coarsest.cluster_count != 1) return 0;
    std::vector<std::pair<float, uint>> leaves;
    for (uint index = 0; index < mesh.node_count; ++index) {
        if (const ClusterNode node = node_at(mesh, index); node.is_leaf) leaves.emplace_back(node.lod_error, index);
    }
    std::ranges::sort(leaves, std::greater());
    uint count = 0;
    for (; count < leaves.size(); ++count) {
        const uint leaf = leaves[count].second;
        const uint cluster = first_child(mesh, leaf);
        const float next_error = count + 1 < leaves.size() ? leaves[count + 1].first : 0;
        if (node_at(mesh, leaf).child_count != 1 || cluster + count != mesh.coarsest.first_cluster ||
            cluster_at(mesh, cluster).lod_error != next_error) {
            break;
        }
    }
    return count;
}

}  // namespace

void Meshes::add(MeshId id, const ClusterMesh& mesh, gpu::Device& device, gpu::Uploader& uploader) {
    const auto index = uint(id);
    if (index >= entries_.size()) entries_.resize(index + size_t(1));
    if (entries_[index]) fail("mesh {} was added twice", index);

    Entry entry{.bounds = mesh.bounds,
                .triangle_count = mesh.triangle_count,
                .tree_depth = mesh.tree_depth,
                .instance_flags = mesh.topology == Topology::triangles ? 0 : instance_spreads | instance_double_sided};
    if (!mesh.words.empty()) {
        const auto bytes = std::as_bytes(std::span(mesh.words));
        entry.block = std::make_shared<gpu::BufferResource>(device, bytes.size());
        uploader.upload(entry.block, 0, bytes);
        const size_t coarsest = mesh.node_count * sizeof(ClusterNode) + mesh.coarsest.first_cluster * sizeof(Cluster);
        const ClusterNode root = node_at(mesh, 0);
        records.set(index, {.box_center = root.box_center,
                            .coarsest_offset = uint(coarsest / cluster_offset_unit),
                            .box_half_size = root.box_half_size,
                            .coarsest_count = mesh.coarsest.cluster_count,
                            .coarsest_sphere = mesh.coarsest.lod_sphere,
                            .root = entry.block->address().value,
                            .coarsest_error = mesh.coarsest.lod_error,
                            .lone_levels = count_lone_levels(mesh)});
    }
    depths_.insert(entry.tree_depth);
    entries_[index] = std::move(entry);
}

void Meshes::remove(MeshId id) {
    const Entry& entry = (*this)[id];
    if (entry.users > 0) fail("mesh {} cannot be removed while instances use it", uint(id));
    depths_.erase(depths_.find(entry.tree_depth));
    entries_[uint(id)].reset();
}

Meshes::Entry& Meshes::operator[](MeshId id) {
    if (uint(id) >= entries_.size() || !entries_[uint(id)]) fail("there is no mesh {}", uint(id));
    return *entries_[uint(id)];
}

}  // namespace oriel
