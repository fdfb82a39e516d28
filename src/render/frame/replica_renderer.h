#pragma once

#include "render/frame/read_back_step.h"
#include "render/frame/recorded_step.h"
#include "render/output/block_pool.h"

namespace oriel {

/// Updates and draws the replicas of one world.
class ReplicaRenderer {
public:
    ReplicaRenderer(gpu::Device& device, const std::shared_ptr<const ReplicaPlan>& plan)
        : replicas_(device, plan), recorded_(device, *plan) {}

    /// False if it is of other replicas, or if it has missed an update.
    bool can_take(const StepRequest& request) const { return is_intact_ && &replicas_.plan() == request.plan.get(); }

    RenderedFrame step(RendererState& renderer, BlockPool& block_pool, const StepRequest& request,
                       const DrawBatch& draw);

private:
    using Arrays = std::vector<PerOutput<gpu::SharedBuffer>>;  // for each group

    /// The arrays in the device's own memory that a recorded step is to write.
    Arrays arrays_for(gpu::Device& device, const StepRequest& request);
    void update(RendererState& renderer, const StepRequest& request, const Arrays& arrays);
    /// It ends the burst, which holds the step's updates.
    FrameReport draw_recorded(RendererState& renderer, const StepRequest& request,
                              std::optional<gpu::Timeline::Burst>& burst);

    Replicas replicas_;
    RecordedStep recorded_;
    Arrays scratch_;  // for the pictures that go to the host's memory
    bool is_intact_ = true;
};

/// Those of all the worlds that have replicas.
class ReplicaRenderers : public Persistent {
public:
    RenderedFrame step(RendererState& renderer, BlockPool& block_pool, const StepRequest& request,
                       const DrawBatch& draw);
    void forget(WorldId world) override { renderers_.erase(world); }

private:
    std::map<WorldId, std::unique_ptr<ReplicaRenderer>> renderers_;
};

}  // namespace oriel
