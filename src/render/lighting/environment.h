#pragma once

#include "asset/hdr_image.h"
#include "gpu/uploader.h"

namespace oriel {

/// An equirectangular image as lighting reads it. It never changes.
struct EnvironmentMaps {
    /// The images arrive with the uploader's next flush.
    EnvironmentMaps(const HdrImage& source, gpu::Device& device, gpu::Uploader& uploader);

    float scale;  // both images hold radiance over this, since a sun overflows half floats
    gpu::SharedImage panorama;
    gpu::SharedImage prefiltered;
};

}  // namespace oriel
