#include "render/ray/world_bvh.h"

#include <unordered_map>

#include "asset/cook/bvh/build_bvh.h"
#include "render/core/views.h"

namespace oriel {

bool WorldBvh::is_current(const Revision& now) const {
    if (!revision_) return false;
    Revision then = *revision_;
    if (!follows_time_) then.time = now.time;
    return then == now;
}

bool WorldBvh::may_have_other_members(const Revision& now) const {
    return !revision_ || revision_->instances.restyles != now.instances.restyles || revision_->scatter != now.scatter;
}

void WorldBvh::set_members(std::vector<Member> members, MeshBvhs& meshes, bool follows_time) {
    follows_time_ = follows_time;
    const auto is_unchanged = [&](const std::shared_ptr<MeshBvh>& held) { return meshes.find(held->mesh) == held; };
    std::unordered_map<MeshId, std::shared_ptr<MeshBvh>> shared;
    std::erase_if(members, [&](const Member& member) {
        const auto [entry, is_new] = shared.try_emplace(member.mesh);
        if (is_new) entry->second = meshes.find(member.mesh);
        return !entry->second;
    });
    if (members == members_ && std::ranges::all_of(mesh_trees_, is_unchanged)) return;

    members_ = std::move(members);
    tree_.reset();
    mesh_trees_.clear();
    own_trees_.clear();
    sources_.clear();
    for (const auto& [mesh, tree] : shared) {
        if (tree) mesh_trees_.push_back(tree);
    }
    for (const auto& [instance, mesh, has_own_tree] : members_) {
        const Bvh& tree =
            has_own_tree ? own_trees_.emplace_back(instance, meshes.copy_of(mesh)).second : shared[mesh]->tree;
        sources_.push_back({tree.root(), instance, has_own_tree});
    }
}

void WorldBvh::refresh(const Revision& now, const dvec3& anchor, uint view, MeshBvhs& meshes,
                       std::vector<BvhFit>& mesh_fits) {
    revision_ = now;
    for (const std::shared_ptr<MeshBvh>& held : mesh_trees_) meshes.refresh(*held, mesh_fits);
    for (const auto& [instance, tree] : own_trees_) {
        BvhJob job = tree.job();
        job.instance = instance;
        job.view = view;
        mesh_fits.push_back({job, tree.leaf_count(), tree.levels()});
    }
    // About half of its instances may have moved since it was shaped.
    if ((now.instances.changed_cells - changed_cells_at_shaping_) * cell_capacity * 2 > members_.size()) tree_.reset();
    if (tree_) return;
    anchor_ = anchor;
    changed_cells_at_shaping_ = now.instances.changed_cells;
}

BvhTopology WorldBvh::shape_for(std::span<const InstanceBox> boxes) {
    std::vector<BvhItem> items;
    items.reserve(boxes.size());
    for (const InstanceBox& box : boxes) items.push_back({box.low, uint(items.size()), box.high});
    return build_bvh(std::move(items));
}

void WorldBvh::set_shape(gpu::Device& device, gpu::Uploader& uploader, const BvhTopology& topology) {
    std::vector<BvhInstanceSource> ordered;
    ordered.reserve(sources_.size());
    for (const uint member : topology.leaves) ordered.push_back(sources_[member]);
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
    return {.anchor_high = anchor.high, .anchor_low = anchor.low, .root = tree_ ? tree_->root() : 0};
}

}  // namespace oriel
