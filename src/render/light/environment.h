#pragma once

#include "asset/image/image.h"
#include "gpu/uploader.h"
#include "render/light/light_data.h"

namespace oriel {

/// An equirectangular image as lighting reads it. It never changes.
struct EnvironmentMaps {
    float scale = 1;  // the images hold radiance over this, since a sun overflows half floats
    gpu::SharedImage panorama;
    gpu::SharedImage background;  // what the camera sees: the panorama, but for the studio
    gpu::SharedImage prefiltered;

    /// At its own strength, not turned, and without lights.
    WorldLighting row() const {
        return {panorama->sampled_index(), background->sampled_index(), prefiltered->sampled_index(), scale};
    }
};

// The images arrive with the uploader's next flush.
EnvironmentMaps upload_environment(const ImageData& source, gpu::Device& device, gpu::Uploader& uploader);
EnvironmentMaps upload_studio(gpu::Device& device, gpu::Uploader& uploader);

}  // namespace oriel
