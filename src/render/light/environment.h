#pragma once

#include "asset/image/image.h"
#include "gpu/uploader.h"
#include "render/light/environment_sun.h"
#include "render/light/light_data.h"

namespace oriel {

/// An equirectangular image as lighting reads it. It never changes.
struct EnvironmentMaps {
    float scale = 1;  // the images hold radiance over this, since a sun overflows half floats
    gpu::SharedImage panorama;
    gpu::SharedImage background;   // what the camera sees: the panorama, but for the studio
    gpu::SharedImage prefiltered;  // without the sun
    std::optional<EnvironmentSun> sun;

    /// At its own strength, not turned, and without lights.
    WorldLighting row() const {
        return {.panorama = panorama->sampled_index(),
                .background = background->sampled_index(),
                .prefiltered = prefiltered->sampled_index(),
                .scale = scale,
                .sunless_ceiling = sun ? std::max(sun->ceiling / scale, 1e-30f) : 0};
    }
};

// The images arrive with the uploader's next flush.
EnvironmentMaps upload_environment(const ImageData& source, gpu::Device& device, gpu::Uploader& uploader);
EnvironmentMaps upload_studio(gpu::Device& device, gpu::Uploader& uploader);

}  // namespace oriel
