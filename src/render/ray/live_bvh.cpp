#include "render/ray/live_bvh.h"

#include "base/background.h"
#include "render/core/views.h"

namespace oriel {
namespace {

/// About as many instances as one core shapes in a few milliseconds.
constexpr std::size_t shaped_per_frame = 8192;
/// Fewer are shaped in less time than it takes to start a thread.
constexpr std::size_t least_shaped_aside = 256;
/// Motion alone gives a tree a new shape no more often than this.
constexpr uint least_frames_with_shape = 16;

}  // namespace

WorldBvh::Revision LiveBvh::revision_of(const Step& step) const {
    const WorldId world = step.view.world;
    const bool has_scatter = share_.scatter && step.store.scatter().has_any(world);
    return {share_.terrain || share_.others ? step.store.instances().revision(world) : InstanceStore::Revision{},
            step.store.materials().revision(), has_scatter ? step.store.scatter().revision() : 0,
            step.store.clocks().now(world)};
}

std::vector<InstanceStore::Shown> LiveBvh::shown_in(const Step& step) const {
    if (!share_.terrain && !share_.others) return {};
    std::vector<InstanceStore::Shown> shown = step.store.instances().shown_in(step.view.world, step.view.cut);
    std::erase_if(shown, [&](const InstanceStore::Shown& each) {
        return !(master_in(each.flags) == terrain_master ? share_.terrain : share_.others);
    });
    return shown;
}

bool LiveBvh::wants_other_members(const Step& step, const WorldBvh::Revision& now) const {
    return now.instances.restyles != listed_.instances.restyles || now.scatter != listed_.scatter ||
           (now.scatter != 0 && glm::distance(step.view.eye, listed_eye_) > live_scatter_margin / 4);
}

BvhFitter LiveBvh::refresh(const Step& step, const WorldBvh::Revision& now, WorldBvh& tree) const {
    const Box& bounds = step.view.world_bounds;
    std::vector<BvhFit> mesh_fits;
    tree.refresh(now, now.scatter != 0 || bounds.empty() ? step.view.eye : anchor_within(bounds), 0, step.meshes,
                 mesh_fits);
    ViewRow row = anchor_row(tree.anchor(), now.time);
    row.camera = step.view.eye - tree.anchor();
    BvhFitter fitter(step.graph, step.scene, step.trees, {row});
    fitter.fit_meshes(mesh_fits);
    return fitter;
}

void LiveBvh::measure(const Step& step, const WorldBvh::Revision& now, WorldBvh& tree) {
    BvhFitter fitter = refresh(step, now, tree);
    next_->stage = Next::Stage::boxes;
    next_->awaited = 0;
    if (!tree.sources().empty()) next_->boxes = fitter.measure(step.uploader, tree.sources(), 0);
}

void LiveBvh::list_replacement(const Step& step, const WorldBvh::Revision& now) {
    std::vector<std::pair<uint, MeshId>> scattered;
    if (next_->selection && now.scatter != 0) scattered = next_->selection->members();
    WorldBvh& tree = next_->replacement.emplace();
    tree.set_members(list_single_members(step.view.world, shown_in(step), scattered, step.store.meshes()), step.meshes);
    measure(step, now, tree);
}

void LiveBvh::begin_next(const Step& step, const WorldBvh::Revision& now) {
    const bool lists = !is_usable_ || wants_other_members(step, now);
    if (lists) {
        listed_ = now;
        listed_table_ = step.store.scatter().table_revision();
        listed_eye_ = step.view.eye;
    }
    if (lists && share_.may_lag) {
        next_.emplace();
        if (now.scatter == 0) return list_replacement(step, now);
        next_->stage = Next::Stage::selection;
        next_->selection.emplace(step.graph, step.scene, step.store.scatter(), step.view, true);
        return;
    }
    if (lists) {
        current_.set_members(list_members(shown_in(step), {}, step.store.meshes()), step.meshes);
        is_usable_ = !current_.needs_shape();
        if (!is_usable_ || is_empty()) next_.reset();
    }
    const bool is_poor = frames_with_shape_ >= least_frames_with_shape && !is_empty() && current_.has_grown_poor(now);
    if (!next_ && (!is_usable_ || is_poor)) {
        next_.emplace();
        measure(step, now, current_);
    }
}

void LiveBvh::continue_next(const Step& step, const WorldBvh::Revision& now) {
    step.graph.device().timeline().wait(next_->awaited);
    if (next_->stage == Next::Stage::selection) return list_replacement(step, now);
    if (next_->stage == Next::Stage::boxes && next_->boxes) {
        const std::span boxes = next_->boxes.read<InstanceBox>();
        next_->stage = Next::Stage::topology;
        next_->frames_left = uint(boxes.size() / shaped_per_frame) + 1;
        const bool is_aside = is_usable_ && boxes.size() > least_shaped_aside;
        next_->topology = std::async(is_aside ? std::launch::async : std::launch::deferred, [boxes, is_aside] {
            if (is_aside) run_loops_in_background();
            return WorldBvh::shape_for(boxes);
        });
    }
    if (next_->boxes && is_usable_ && next_->frames_left-- > 0) return;

    if (next_->replacement) {
        current_ = std::move(*next_->replacement);
        ++replacement_count_;
    }
    if (next_->boxes) current_.set_shape(step.graph.device(), step.uploader, next_->topology.get());
    next_.reset();
    is_usable_ = true;
    fitted_eye_.reset();
    frames_with_shape_ = 0;
}

void LiveBvh::refit(const Step& step, const WorldBvh::Revision& now) {
    const bool follows_eye = now.scatter != 0 && fitted_eye_ != step.view.eye;
    if (fitted_eye_ && !follows_eye && current_.is_current(now)) return;
    fitted_eye_ = step.view.eye;
    BvhFitter fitter = refresh(step, now, current_);
    if (const std::optional<BvhFit> fit = current_.fit(0)) fitter.fit_worlds({*fit});
}

bool LiveBvh::advance(const Step& step, const Share& share) {
    const bool has_other_share = std::exchange(share_, share) != share;
    const WorldBvh::Revision now = revision_of(step);
    // A lagging tree's fit can tell that an instance has gone, but not that its mesh or the whole scatter has.
    const bool has_lost_scatter =
        listed_.scatter != 0 && (now.scatter == 0 || listed_table_ != step.store.scatter().table_revision());
    const auto is_broken = [&](const WorldBvh& tree) { return has_lost_scatter || !tree.has_its_meshes(step.meshes); };
    if (has_other_share || (share.may_lag && is_broken(current_))) {
        next_.reset();
        current_ = {};
        is_usable_ = false;
    } else if (next_ && next_->replacement && is_broken(*next_->replacement)) {
        next_.reset();
        listed_.instances.restyles = ~now.instances.restyles;
    }

    // A tree that may not lag must hear of new members before it is measured or fitted again.
    if (!share.may_lag && is_usable_ && wants_other_members(step, now)) begin_next(step, now);
    if (next_ && next_->awaited != 0) continue_next(step, now);
    if (!next_) begin_next(step, now);
    if (!is_usable_) return false;
    ++frames_with_shape_;
    refit(step, now);
    return true;
}

void LiveBvh::submitted(gpu::Ticket ticket) {
    if (next_ && next_->awaited == 0) next_->awaited = ticket;
}

}  // namespace oriel
