#pragma once

#include "render/renderer.h"
#include "render/views.h"

namespace oriel {

/// Gathers the samples of one picture. It lives from the first sample to the last.
struct Film {
    uint sample_count = 1;
    uint samples_taken = 0;  // before this frame; the renderer counts
    gpu::SharedBuffer display_sum;
    gpu::SharedBuffer linear_sum;
};

/// Per-pixel buffers, by pixel_index, as ViewPictures describes them. They exist only with the last sample.
struct Developed {
    gpu::Buffer display;
    gpu::Buffer linear;
};

/// Adds a sample to the film, for the colour pictures among `outputs`.
Developed develop(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, const RenderSettings& settings,
                  const FrameOutputs& outputs, Film& film);

}  // namespace oriel
