#pragma once

#include "render/core/views.h"
#include "render/frame/view_grouping.h"

namespace oriel {

/// One run of the passes over a group of views, which takes one sample in each pixel.
struct SamplePass {
    Sampling sampling;
    OutputSet drawn;
    OutputSet read;  // those that are brought back
    bool picks = false;
    bool forgets_history = false;
    bool only_labels = false;  // true for the labels of a real-time frame whose colour is jittered
    bool jittered = false;     // by TAA
    /// Set if the views are the faces of reflection probes. It adds the passes that read their linear picture.
    std::function<void(gpu::Graph&, const ViewSet&, gpu::Buffer)> convolve_probes;
};

/// A real-time frame has one sample pass, or with TAA and labels two. The last has the colour.
std::vector<SamplePass> plan_sample_passes(const FrameRequest& request, const FrameGroup& group);

/// What the rasterizer must write: see visibility_data.h.
uint raster_output(const SamplePass& sample, const FrameGroup& group, bool still, bool labels_water);

}  // namespace oriel
