// Depth of field and motion blur, as filters of one sample's picture.
#pragma once

#include "render/core/views.h"

namespace oriel {

/// The part of the lens and of the exposure that one sample stands for. A picture's only sample stands for all.
struct CameraBlur {
    float aperture = 0;  // these as in the settings
    float focus = 1;
    float open = 0;
};

/// The size of the BlurredSurfaces of some views.
std::uint64_t blurred_surface_bytes(const ViewSet& views);

/// Notes what a sample sees in each pixel, if it is the first or sees something nearer. A pixel that some sample has
/// covered with a sharp surface thus stays sharp. `motion` is as for TAA, and may be absent.
void note_blurred_surfaces(gpu::Graph& graph, const ViewSet& views, gpu::Buffer visibility, gpu::Buffer motion,
                           gpu::Buffer surfaces, bool is_first);

gpu::Image blur_picture(gpu::Graph& graph, const ViewSet& views, gpu::Image hdr, gpu::Buffer surfaces,
                        const CameraBlur& blur);

}  // namespace oriel
