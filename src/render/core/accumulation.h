#pragma once

#include "render/core/views.h"
#include "render/frame/renderer.h"

namespace oriel {

/// Gathers the samples of one picture. It lives from the first sample to the last.
struct Accumulation {
    uint sample_count = 1;
    uint samples_taken = 0;  // before this frame; the renderer counts
    uint noise_index = 0;    // counts the samples of a still, and under TAA the frames; else 0
    gpu::SharedBuffer display_sum;
    gpu::SharedBuffer linear_sum;
    gpu::SharedBuffer exposures;  // what the first sample metered
};

/// Per-pixel buffers, by pixel_index, as ViewPictures describes them. They exist only with the last sample.
struct ToneMapped {
    gpu::Buffer display;
    gpu::Buffer linear;
    gpu::Buffer exposures;  // an Exposure for each view; absent unless they were metered
};

}  // namespace oriel
