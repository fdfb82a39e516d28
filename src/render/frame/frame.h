#pragma once

#include "render/core/accumulation.h"
#include "render/host/user_passes.h"
#include "render/lighting/lighting.h"
#include "render/output/labels.h"
#include "render/overlay/draw_list_images.h"
#include "render/post/history_step.h"
#include "render/post/post_store.h"

namespace oriel {

/// One sample of each pixel of each view.
struct Frame {
    const SceneHandles& scene;
    const ViewSet& views;
    const RenderSettings& settings;
    VisibilityOptions visibility;
    FrameOutputs outputs;
    bool picks = false;
    gpu::Buffer previous_views;  // only for motion: see draw_motion
    const ShadowPlan& shadows;
    Queues* shadow_queues = nullptr;  // null if no shadow map is to be drawn
    bool labels_water = false;        // then the visibility has ids
};

struct FramePictures {
    ToneMapped color;
    Labels labels;
    gpu::Buffer motion;
    Visibility visible;        // with the solid layers, if labels or picks are drawn
    gpu::Buffer overlay_hits;  // may be absent
    gpu::Buffer water_hits;    // likewise
};

/// What the passes after lighting need beyond their Frame.
struct PostChain {
    PostStore& store;
    const DrawListImages& draw_lists;
    const ViewGroup& group;
    HistoryStep& histories;
    gpu::Buffer taa_views;  // absent without TAA; as Frame::previous_views, of taa_cameras
};

/// Declares every pass. The graph drops those whose pictures are not read.
FramePictures declare_frame(gpu::Graph& graph, Queues& queues, const Frame& frame, gpu::SharedBuffer& pyramids,
                            Lighting& lighting, Accumulation& accumulation, UserPasses& user, const PostChain& post);

}  // namespace oriel
