// Checking the arrays of pixels that a host gives, and copying them into images.
#pragma once

#include <oriel/assets.h>

#include "asset/image/image.h"

namespace oriel::inline v1 {

/// Returns 8-bit RGBA for bytes, which is sRGB if `srgb` is true, and rgba16_float for floats.
ImageData texture_image_of(const ImageArray& array, bool srgb);

/// Returns rgb32_float radiance. Bytes are read as sRGB.
ImageData environment_image_of(const ImageArray& array);

}  // namespace oriel::inline v1
