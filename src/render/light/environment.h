#pragma once

#include <array>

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

    /// Takes at once whatever is left of their gradual uploads.
    void finish_uploads(gpu::Uploader& uploader) const {
        for (const gpu::SharedImage& image : {panorama, background, prefiltered}) uploader.finish(image);
    }

    /// At its own strength, not turned, and without lights.
    WorldLighting row() const {
        return {.panorama = panorama->sampled_index(),
                .background = background->sampled_index(),
                .prefiltered = prefiltered->sampled_index(),
                .scale = scale,
                .sunless_ceiling = sun ? std::max(sun->ceiling / scale, 1e-30f) : 0};
    }
};

/// The texels of an environment's maps, before they are uploaded.
struct PrefilteredMaps {
    struct HalfImage {
        uvec2 size{0};
        std::vector<std::vector<std::array<std::uint16_t, 4>>> levels;
    };

    float scale = 1;
    HalfImage panorama;
    HalfImage background;  // without levels, unless it differs from the panorama
    HalfImage prefiltered;
    std::optional<EnvironmentSun> sun;
};

/// Needs no device, so any thread may call it. Throws unless the image has float RGB.
std::shared_ptr<const PrefilteredMaps> prefilter_maps(const ImageData& source);
/// The images arrive gradually.
EnvironmentMaps upload_maps(const std::shared_ptr<const PrefilteredMaps>& source, gpu::Device& device,
                            gpu::Uploader& uploader);

// These do both, and the images arrive with the uploader's next flush.
EnvironmentMaps upload_environment(const ImageData& source, gpu::Device& device, gpu::Uploader& uploader);
EnvironmentMaps upload_studio(gpu::Device& device, gpu::Uploader& uploader);

}  // namespace oriel
