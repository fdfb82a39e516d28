// One graph: from the shots of some groups of views to what the device gives back.
#pragma once

#include "render/frame/sample_passes.h"
#include "render/host/host_frame.h"
#include "render/output/picks.h"
#include "render/output/readback.h"
#include "render/post/history.h"
#include "render/post/post_store.h"

namespace oriel {

/// All that a renderer keeps from frame to frame.
struct RendererState {
    RendererState(gpu::Device& device, const RendererOptions& options)
        : paranoid(options.paranoid),
          pool(device),
          scene(device),
          lighting(device),
          capacities{.first = options.first_queue_capacity},
          post(device, scene),
          post_histories(device) {}

    bool paranoid;
    gpu::FramePool pool;
    GpuScene scene;
    Lighting lighting;
    ShadowAtlas shadows;
    QueueCapacities capacities;
    ViewHistories histories;
    UserBuffers user_buffers;
    PostStore post;
    PostHistories post_histories;
    DrawListImages draw_lists;
};

struct GroupPass {
    const ViewGroup& group;
    const SamplePass& sample_pass;
    Accumulation& accumulation;
};

/// Shots that have been submitted together. It refers to nothing of their request.
class Submission {
public:
    Submission(RendererState& state, const FrameRequest& request, std::span<const GroupPass> sample_passes,
               const PerOutput<std::shared_ptr<BatchBlock>>& blocks = {});

    /// Waits for the device, lets the queues grow, and adds the pictures and the costs. False if a queue overflowed.
    bool collect(RendererState& state, RenderedFrame& result);

    /// For the host's images.
    std::vector<HostPicture> host_pictures;
    /// For the renderer to remember, unless the frame is drawn again.
    std::vector<std::pair<ViewKey, PostHistory>> post_histories;

private:
    struct Part {
        std::vector<uint> places;
        QueueCounts counts;
        Readback readback;
        Picks picks;
        std::optional<QueueCounts> shadow_counts;
        uint shadow_maps = 0;
        gpu::Download exposures;  // of a still, if it was metered
    };
    /// What a group's histories become once the graph is submitted.
    struct Memory {
        std::vector<VisibilityHistory*> histories;
        std::span<const ViewProxy> views;
        gpu::SharedBuffer pyramids;
    };

    Memory declare(gpu::Graph& graph, RendererState& state, const SceneHandles& scene, const FrameRequest& request,
                   const GroupPass& sample_pass);

    bool still_;
    PerOutput<std::shared_ptr<BatchBlock>> blocks_;
    std::vector<Part> parts_;
    gpu::Flight flight_;
};

}  // namespace oriel
