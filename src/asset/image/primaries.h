#pragma once

#include <array>

#include "asset/image/image.h"

namespace oriel {

/// The CIE xy chromaticities of red, green, blue and white.
using Primaries = std::array<dvec2, 4>;

/// Converts an rgb32_float image to Rec. 709, with Bradford's chromatic adaptation, and clips colours outside that
/// gamut. Primaries that span no colour space, such as the zeros that some programs write, leave the image as it is.
void convert_to_rec709(ImageData& image, const Primaries& primaries);

}  // namespace oriel
