#pragma once

#include "render/lighting/lighting.h"
#include "render/output/labels.h"
#include "render/post/develop.h"

namespace oriel {

/// One sample of each pixel of each view.
struct Frame {
    const SceneHandles& scene;
    const ViewSet& views;
    const RenderSettings& settings;
    VisibilityOptions visibility;
    FrameOutputs outputs;
};

struct FramePictures {
    Developed color;
    Labels labels;
};

/// Declares every pass. The graph drops those whose pictures are not read.
FramePictures declare_frame(gpu::Graph& graph, Queues& queues, const Frame& frame, VisibilityHistory& history,
                            Lighting& lighting, Film& film);

}  // namespace oriel
