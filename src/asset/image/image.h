#pragma once

#include <string_view>

#include "base/file.h"
#include "base/math.h"

namespace oriel {

/// 8-bit RGBA with straight alpha; row 0 is the top.
struct RgbaImage {
    uvec2 size{0};
    Bytes pixels;
};

/// Throws, beginning with `name`, unless these are the first bytes of a PNG, JPEG or WebP image.
void check_image_signature(ByteSpan head, std::string_view name);

/// The size in the header of such an image; 0 if the header is damaged or over the limit.
uvec2 peek_image_size(ByteSpan bytes);

/// Decodes a PNG, JPEG or WebP image, told apart by content. Colour profiles and gamma are ignored. Errors begin
/// with `name`.
RgbaImage decode_image(ByteSpan bytes, std::string_view name);

/// The image as an sRGB PNG file. It has an alpha channel if it needs one, or if `keeps_alpha`.
Bytes encode_png(const RgbaImage& image, bool keeps_alpha = false);

}  // namespace oriel
