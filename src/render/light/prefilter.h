#pragma once

#include "asset/image/hdr_image.h"

namespace oriel {

/// Convolves an equirectangular image with GGX lobes, into the stack of bands that lighting_data.h describes.
HdrImage prefilter_environment(const HdrImage& panorama);

}  // namespace oriel
