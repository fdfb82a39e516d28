#pragma once

#include "proxy/settings/post_settings.h"
#include "render/core/views.h"
#include "render/post/bloom_data.h"

namespace oriel {

/// The light that a picture spreads, at half its size and in exposed light. The default is none.
struct Bloom {
    gpu::Image sums;
    BloomShape shape{};
    float intensity = 0;
};

/// `tone_map` adds it to the picture. `exposures` may be absent.
Bloom spread_light(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, gpu::Buffer exposures,
                   const BloomSettings& settings);

}  // namespace oriel
