#include "render/ray/mesh_bvhs.h"

#include "asset/cook/bvh/mesh_bvh.h"
#include "base/parallel.h"

namespace oriel {

Bvh MeshBvhs::upload(const BvhTopology& topology) {
    return {device_, uploader_, topology, triangle_units, std::as_bytes(std::span(topology.leaves))};
}

void MeshBvhs::require(std::span<const MeshId> meshes) {
    std::vector<MeshId> missing;
    std::map<const ClusterMesh*, BvhTopology> built;  // the poses of one mesh share its shape
    for (const MeshId id : meshes) {
        const Meshes::Entry& mesh = meshes_[id];
        const auto known = trees_.find(id);
        if (!mesh.block || (known != trees_.end() && known->second->block.lock() == mesh.block)) continue;
        trees_.erase(id);
        missing.push_back(id);
        if (mesh.cooked->bvh.nodes.empty()) built[mesh.cooked.get()];
    }
    std::vector<decltype(built)::value_type*> jobs;
    jobs.reserve(built.size());
    for (auto& entry : built) jobs.push_back(&entry);
    parallel_for(jobs.size(), [&](std::size_t index) { jobs[index]->second = build_mesh_bvh(*jobs[index]->first); });
    for (const MeshId id : missing) {
        const Meshes::Entry& mesh = meshes_[id];
        const BvhTopology& topology = mesh.cooked->bvh.nodes.empty() ? built.at(mesh.cooked.get()) : mesh.cooked->bvh;
        if (!topology.nodes.empty()) trees_[id] = std::make_shared<MeshBvh>(upload(topology), id, mesh.block);
    }
}

std::shared_ptr<MeshBvh> MeshBvhs::find(MeshId mesh) const {
    const auto found = trees_.find(mesh);
    return found == trees_.end() ? nullptr : found->second;
}

Bvh MeshBvhs::copy_of(MeshId mesh) {
    const ClusterMesh& cooked = *meshes_[mesh].cooked;
    return cooked.bvh.nodes.empty() ? upload(build_mesh_bvh(cooked)) : upload(cooked.bvh);
}

void MeshBvhs::refresh(MeshBvh& held, std::vector<BvhFit>& fits) {
    const Meshes::Entry& mesh = meshes_[held.mesh];
    if (std::exchange(held.fitted_pose, mesh.pose_revision) == mesh.pose_revision) return;
    BvhJob job = held.tree.job();
    job.mesh = uint(held.mesh);
    job.is_posed = mesh.source.has_value();
    fits.push_back({job, held.tree.leaf_count(), held.tree.levels()});
}

// A posed mesh shares its source's block, so its tree goes once no world holds it.
void MeshBvhs::sweep() {
    std::erase_if(trees_, [](const auto& entry) {
        const MeshBvh& held = *entry.second;
        return held.block.expired() || (held.fitted_pose != 0u && entry.second.use_count() == 1);
    });
}

}  // namespace oriel
