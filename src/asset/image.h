#pragma once

#include <string_view>

#include "asset/file.h"
#include "base/math.h"

namespace oriel {

/// 8-bit RGBA with straight alpha; row 0 is the top.
struct RgbaImage {
    uvec2 size{0};
    Bytes pixels;
};

/// Decodes a PNG, JPEG or WebP image, told apart by content. Colour profiles and gamma are ignored. Errors begin
/// with `name`.
RgbaImage decode_image(ByteSpan bytes, std::string_view name);

/// The image as an sRGB PNG file; without an alpha channel if it is opaque.
Bytes encode_png(const RgbaImage& image);

}  // namespace oriel
