#pragma once

#include "render/core/views.h"
#include "render/post/history_step.h"

namespace oriel {

/// Where each view's next frame takes its sample. One without a past takes the pixel's centre.
std::vector<dvec2> taa_jitters(const HistoryStep& step);

/// The cameras that the views' pasts were drawn from.
std::vector<ViewProxy> taa_cameras(const HistoryStep& step, std::span<const ViewProxy> views);

/// Blends a picture into its views' pasts. `motion` is draw_motion's for TAA, from those cameras.
gpu::Image resolve_taa(gpu::Graph& graph, const ViewSet& views, std::span<const ViewProxy> cameras,
                       const gpu::Image& hdr, gpu::Buffer visibility, gpu::Buffer motion, HistoryStep& step);

}  // namespace oriel
