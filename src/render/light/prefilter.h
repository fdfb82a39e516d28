#pragma once

#include "asset/image/image.h"

namespace oriel {

/// Convolves an equirectangular image with GGX lobes, into the stack of bands that lighting_data.h describes.
ImageData prefilter_environment(const ImageData& panorama);

}  // namespace oriel
