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

/// Returns `hdr` itself if the aperture is 0.
gpu::Image defocus(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, gpu::Buffer visibility,
                   const CameraBlur& blur);

/// `motion` is as for TAA.
gpu::Image blur_motion(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, gpu::Buffer visibility,
                       gpu::Buffer motion, const CameraBlur& blur);

}  // namespace oriel
