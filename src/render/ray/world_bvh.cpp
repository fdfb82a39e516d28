#include "render/ray/world_bvh.h"

#include "asset/cook/bvh/build_bvh.h"
#include "render/core/views.h"

namespace oriel {

bool WorldBvh::is_current(const Revision& now) const {
    if (!revision_) return false;
    Revision then = *revision_;
    if (!members_.follows_time) then.time = now.time;
    return then == now;
}

bool WorldBvh::may_have_other_members(const Revision& now) const {
    return !revision_ || revision_->instances.restyles != now.instances.restyles || revision_->scatter != now.scatter;
}

void WorldBvh::set_members(WorldMembers members, MeshBvhs& meshes) {
    std::vector<std::shared_ptr<MeshBvh>> trees = meshes.require(members.mesh_lists);
    std::erase_if(members.all, [&](const WorldMembers::Member& member) { return !trees[member.mesh_list]; });
    if (members == members_ && trees == mesh_trees_) return;

    members_ = std::move(members);
    mesh_trees_ = std::move(trees);
    tree_.reset();
    own_trees_.clear();
    sources_.clear();
    for (const auto& [instance, mesh_list, first_part, has_own_tree] : members_.all) {
        const MeshBvh& shared = *mesh_trees_[mesh_list];
        const Bvh& tree = has_own_tree ? own_trees_.emplace_back(instance, meshes.copy_of(shared.meshes.front())).second
                                       : shared.tree;
        sources_.push_back({.root = tree.root(),
                            .instance = instance,
                            .is_displaced = has_own_tree,
                            .mesh = uint(shared.meshes.front()),
                            .world = members_.checked_world ? uint(*members_.checked_world) : no_world});
    }
}

bool WorldBvh::has_its_meshes(MeshBvhs& meshes) const {
    return std::ranges::all_of(mesh_trees_, [&](const auto& held) { return !held || meshes.is_current(*held); });
}

bool WorldBvh::has_grown_poor(const Revision& now) const {
    return (now.instances.changed_cells - changed_cells_at_shaping_) * cell_capacity * 2 > sources_.size();
}

void WorldBvh::refresh(const Revision& now, const dvec3& anchor, uint view, MeshBvhs& meshes,
                       std::vector<BvhFit>& mesh_fits) {
    revision_ = now;
    for (const std::shared_ptr<MeshBvh>& held : mesh_trees_) {
        if (held) meshes.refresh(*held, mesh_fits);
    }
    for (const auto& [instance, tree] : own_trees_) {
        BvhJob job = tree.job();
        job.instance = instance;
        job.view = view;
        mesh_fits.push_back({job, tree.leaf_count(), tree.levels()});
    }
    if (!tree_) anchor_ = anchor;
}

BvhTopology WorldBvh::shape_for(std::span<const InstanceBox> boxes) {
    std::vector<BvhItem> items;
    items.reserve(boxes.size());
    for (const InstanceBox& box : boxes) items.push_back({box.low, uint(items.size()), box.high});
    return build_bvh(std::move(items));
}

void WorldBvh::set_shape(gpu::Device& device, gpu::Uploader& uploader, const BvhTopology& topology) {
    changed_cells_at_shaping_ = revision_ ? revision_->instances.changed_cells : 0;
    const std::span parts = std::as_bytes(std::span(members_.parts));
    parts_ = parts.empty() ? nullptr : std::make_shared<gpu::BufferResource>(device, parts.size());
    if (parts_) uploader.upload(parts_, 0, parts);
    std::vector<BvhInstanceSource> ordered;
    ordered.reserve(sources_.size());
    for (const uint member : topology.leaves) {
        const std::optional<uint> first_part = members_.all[member].first_part;
        ordered.emplace_back(sources_[member]).parts =
            first_part ? parts_->address().value + *first_part * sizeof(uint) : 0;
    }
    tree_.emplace(device, uploader, topology, instance_units, std::as_bytes(std::span(ordered)));
}

std::optional<BvhFit> WorldBvh::fit(uint view) const {
    if (!tree_) return {};
    BvhJob job = tree_->job();
    job.view = view;
    return BvhFit{job, tree_->leaf_count(), tree_->levels()};
}

RayWorld WorldBvh::row() const {
    const SplitPosition anchor(anchor_);
    return {.anchor_high = anchor.high,
            .has_one_leaf = sources_.size() == 1,
            .anchor_low = anchor.low,
            .root = tree_ ? tree_->root() : 0};
}

}  // namespace oriel
