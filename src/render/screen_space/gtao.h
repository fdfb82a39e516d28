#pragma once

#include "render/core/accumulation.h"
#include "render/screen_space/screen.h"

namespace oriel {

/// An image of the atlas's size, as gtao.comp describes it, written where something is hit. None if it is off.
/// With the CacheViews of cached light, it reaches only as far as their probes are apart.
gpu::Image draw_occlusion(gpu::Graph& graph, const ViewSet& views, const ScreenInputs& screen, const GBuffer& surface,
                          const GtaoSettings& settings, const Accumulation& accumulation, gpu::Buffer cache_views = {});

}  // namespace oriel
