#pragma once

#include "render/ambient/screen.h"
#include "render/host/user_passes.h"
#include "render/lighting/lighting.h"
#include "render/output/labels.h"
#include "render/post/film.h"

namespace oriel {

class PostChain;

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
};

struct FramePictures {
    Developed color;
    Labels labels;
    gpu::Buffer motion;
    Visibility visible;  // with the solid layers, if labels or picks are drawn
};

/// What the pixels show.
struct Seen {
    Visibility visible;
    GBuffer surface;
};

gpu::Image draw_lit(gpu::Graph& graph, Queues& queues, const Frame& frame, const Seen& opaque, Lighting& lighting,
                    Film& film);
gpu::Image draw_through(gpu::Graph& graph, Queues& queues, const Frame& frame, const Seen& opaque, const Layers& layers,
                        const Lights& lights, const Screen& screen, const gpu::Image& hdr);

/// Declares every pass. The graph drops those whose pictures are not read.
FramePictures declare_frame(gpu::Graph& graph, Queues& queues, const Frame& frame, gpu::SharedBuffer& pyramids,
                            Lighting& lighting, Film& film, UserPasses& user);

}  // namespace oriel
