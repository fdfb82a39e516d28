#include "render/scene/meshes.h"

#include <cstring>

#include "asset/cluster_format.h"
#include "base/error.h"

namespace oriel {

void Meshes::add(MeshId id, const ClusterMesh& mesh, gpu::Device& device, gpu::Uploader& uploader) {
    const auto index = uint(id);
    if (index >= entries_.size()) entries_.resize(index + size_t(1));
    if (entries_[index]) fail("mesh {} was added twice", index);

    Entry entry{.bounds = mesh.bounds,
                .triangle_count = mesh.triangle_count,
                .tree_depth = mesh.tree_depth,
                .topology = mesh.topology};
    if (!mesh.words.empty()) {
        const auto bytes = std::as_bytes(std::span(mesh.words));
        entry.block = std::make_shared<gpu::BufferResource>(device, bytes.size());
        uploader.upload(entry.block, 0, bytes);
        const size_t coarsest = mesh.node_count * sizeof(ClusterNode) + mesh.coarsest.first_cluster * sizeof(Cluster);
        // The root's box also holds the simplified levels, which may outgrow the source.
        ClusterNode root{};
        std::memcpy(static_cast<void*>(&root), bytes.data(), sizeof(root));
        entry.bounds = {dvec3(root.box_center) - dvec3(root.box_half_size),
                        dvec3(root.box_center) + dvec3(root.box_half_size)};
        records.set(index, {.box_center = root.box_center,
                            .coarsest_offset = uint(coarsest / cluster_offset_unit),
                            .box_half_size = root.box_half_size,
                            .coarsest_count = mesh.coarsest.cluster_count,
                            .coarsest_sphere = mesh.coarsest.lod_sphere,
                            .root = entry.block->address().value,
                            .coarsest_error = mesh.coarsest.lod_error});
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
