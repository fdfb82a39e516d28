#pragma once

#include "render/core/view_groups.h"
#include "render/core/views.h"

namespace oriel {

/// One run of the passes over a group of views.
struct SamplePass {
    Sampling sampling;
    FrameOutputs drawn;
    FrameOutputs read;
    bool picks = false;
    bool forgets_history = false;
    bool only_labels = false;  // of a real-time frame whose colour is jittered
    bool jittered = false;     // by TAA
    /// Adds passes that read the linear picture.
    std::function<void(gpu::Graph&, const ViewSet&, gpu::Buffer)> on_linear;
};

/// A real-time frame is one shot, or with TAA and labels two. The last has the colour.
std::vector<SamplePass> plan_sample_passes(const FrameRequest& request, const ViewGroup& group);

/// What the rasterizer must write: see visibility_data.h.
uint raster_output(const SamplePass& sample_pass, const ViewGroup& group, bool still, bool labels_water);

}  // namespace oriel
