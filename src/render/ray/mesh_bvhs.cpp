#include "render/ray/mesh_bvhs.h"

#include "base/parallel.h"

namespace oriel {
namespace {

using CookedList = std::vector<const ClusterMesh*>;

MergedBvh shape_of(const CookedList& meshes) {
    if (meshes.size() > 1) return build_merged_bvh(meshes);
    return {meshes.front()->bvh.nodes.empty() ? build_mesh_bvh(*meshes.front()) : meshes.front()->bvh};
}

}  // namespace

Bvh MeshBvhs::upload(const MeshList& list, const MergedBvh& shape) {
    const auto& [topology, parts] = shape;
    if (parts.empty()) return {device_, uploader_, topology, triangle_units, std::as_bytes(std::span(topology.leaves))};
    std::vector<PartTriangle> sources(parts.size());
    for (std::size_t leaf = 0; leaf < parts.size(); ++leaf) {
        sources[leaf] = {topology.leaves[leaf], parts[leaf], uint(list[parts[leaf]])};
    }
    return {device_, uploader_, topology, triangle_units, std::as_bytes(std::span(sources))};
}

bool MeshBvhs::is_current(const MeshBvh& held) {
    return std::ranges::equal(held.meshes, held.blocks, [&](MeshId mesh, const auto& block) {
        return meshes_.contains(mesh) && meshes_[mesh].block == block.lock();
    });
}

std::vector<std::shared_ptr<MeshBvh>> MeshBvhs::require(std::span<const MeshList> lists) {
    std::vector<std::shared_ptr<MeshBvh>> trees(lists.size());
    std::map<CookedList, std::vector<std::size_t>> missing;  // the poses of one mesh share its shape
    for (std::size_t index = 0; index < lists.size(); ++index) {
        if (const auto known = trees_.find(lists[index]); known != trees_.end() && is_current(*known->second)) {
            trees[index] = known->second;
        } else if (meshes_[lists[index].front()].block) {
            CookedList cooked;
            for (const MeshId mesh : lists[index]) cooked.push_back(meshes_[mesh].cooked.get());
            missing[cooked].push_back(index);
        }
    }
    const std::vector<std::pair<CookedList, std::vector<std::size_t>>> jobs(missing.begin(), missing.end());
    std::vector<MergedBvh> shapes(jobs.size());
    parallel_for(jobs.size(), [&](std::size_t job) { shapes[job] = shape_of(jobs[job].first); });
    for (std::size_t job = 0; job < jobs.size(); ++job) {
        if (shapes[job].topology.nodes.empty()) continue;
        for (const std::size_t index : jobs[job].second) {
            const MeshList& list = lists[index];
            trees_[list] = trees[index] = std::make_shared<MeshBvh>(upload(list, shapes[job]), list);
            for (const MeshId mesh : list) trees[index]->blocks.push_back(meshes_[mesh].block);
        }
    }
    return trees;
}

Bvh MeshBvhs::copy_of(MeshId mesh) {
    return upload({mesh}, shape_of({meshes_[mesh].cooked.get()}));
}

void MeshBvhs::refresh(MeshBvh& held, std::vector<BvhFit>& fits) {
    const Meshes::Entry& mesh = meshes_[held.meshes.front()];
    if (std::exchange(held.fitted_pose, mesh.pose_revision) == mesh.pose_revision) return;
    BvhJob job = held.tree.job();
    job.mesh = held.meshes.size() > 1 ? several_meshes : uint(held.meshes.front());
    job.is_posed = mesh.source.has_value();
    fits.push_back({job, held.tree.leaf_count(), held.tree.levels()});
}

// A posed mesh shares its source's block, and a merged tree may outlive its group, so those go once no world holds
// them.
void MeshBvhs::sweep() {
    std::erase_if(trees_, [](const auto& entry) {
        const MeshBvh& held = *entry.second;
        const bool is_passing = held.fitted_pose != 0u || held.meshes.size() > 1;
        return held.blocks.front().expired() || (is_passing && entry.second.use_count() == 1);
    });
}

}  // namespace oriel
