// One render graph: from the sample passes of some groups of views to what the device gives back.
#pragma once

#include "render/core/accumulation.h"
#include "render/frame/renderer_state.h"
#include "render/frame/sample_passes.h"
#include "render/host/host_frame.h"
#include "render/output/picks.h"
#include "render/output/readback.h"

namespace oriel {

/// One sample pass over one group, and where it keeps its sums and its shadow maps.
struct GroupPass {
    const FrameGroup& group;
    const SamplePass& sample;
    Accumulation& accumulation;
    ShadowAtlas& shadow_atlas;
    Film* film = nullptr;  // set if the group's light is path traced
};

/// Sample passes that have been submitted together. It refers to nothing of their request.
class Submission {
public:
    Submission(RendererState& state, const FrameRequest& request, std::span<const GroupPass> passes,
               const BatchBlocks& blocks = {});

    /// Waits for the device, lets the queues grow, and adds the pictures and the costs. False if a queue overflowed.
    bool collect(RendererState& state, RenderedFrame& result);

    /// For the host's images.
    std::vector<HostPicture> host_pictures;

private:
    /// What is read back of one GroupPass.
    struct PassResults {
        std::vector<uint> places;
        QueueCounts counts;
        Readback readback;
        Picks picks;
        std::optional<QueueCounts> shadow_counts;
        uint shadow_maps = 0;
        gpu::Download exposures;  // of a still, if it was metered
    };

    void declare(gpu::Graph& graph, RendererState& state, const SceneHandles& scene, const FrameRequest& request,
                 const GroupPass& pass);

    bool still_;
    BatchBlocks blocks_;
    std::vector<PassResults> results_;
    gpu::Flight flight_;
};

}  // namespace oriel
