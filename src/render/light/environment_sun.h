// Finds the sun in an environment image, so that it can cast shadows as a directional light.
#pragma once

#include <optional>

#include "asset/image/image.h"

namespace oriel {

struct EnvironmentSun {
    vec3 direction{0, 1, 0};  // toward it
    vec3 illuminance{0};
    float diameter_radians = 0;
    float ceiling = 0;  // the brightest value that the image has without it
};

/// Takes the sun out of an equirectangular image, if that has one. Together they give as much light as the image did.
std::optional<EnvironmentSun> take_sun(ImageData& panorama);

}  // namespace oriel
