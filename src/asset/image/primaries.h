#pragma once

#include <array>

#include "asset/image/image.h"

namespace oriel {

/// The CIE xy of red, green, blue and white.
using Primaries = std::array<dvec2, 4>;

/// Converts an image to Rec. 709, with Bradford's adaptation of its white, and clips what that cannot show. Primaries
/// that span no colour space, as the zeros that some programs write, leave the colours as they are.
void convert_to_rec709(ImageData& image, const Primaries& primaries);

}  // namespace oriel
