// Equirectangular images: the centre is +X, a quarter of the way across is -Z, and the top is +Y.
#pragma once

#include "asset/image/image.h"

namespace oriel {

/// The direction at a place that runs from (0, 0) at the top left to (1, 1).
vec3 panorama_direction(vec2 place);

/// The solid angle of one texel in a row.
double texel_solid_angle(uvec2 size, uint row);

/// Each texel is the mean, by solid angle, of what it covers, so that no light is gained or lost.
ImageData resample_panorama(const ImageData& source, uvec2 size);

}  // namespace oriel
