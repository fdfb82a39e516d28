// Temporal anti-aliasing.
#pragma once

#include "render/core/view_history.h"
#include "render/core/views.h"

namespace oriel {

/// Where each view's next frame takes its sample. A view without a history takes the pixel's centre.
std::vector<dvec2> taa_jitters(const GroupHistory& history, std::size_t view_count);

/// The cameras that the views' histories were drawn from.
std::vector<ViewProxy> taa_cameras(const GroupHistory& history, std::span<const ViewProxy> views);

/// Blends a picture into its views' histories. `motion` is what draw_motion gives for TAA, from those cameras.
gpu::Image resolve_taa(gpu::Graph& graph, const ViewSet& views, std::span<const ViewProxy> cameras,
                       const gpu::Image& hdr, gpu::Buffer visibility, gpu::Buffer motion, const GroupHistory& history);

}  // namespace oriel
