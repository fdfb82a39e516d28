// Decoding the 8-bit image formats that textures come in: PNG, JPEG and WebP.
#pragma once

#include <string_view>

#include "asset/image/image.h"

namespace oriel {

/// Throws an Error that begins with `name` unless `head` holds the first bytes of a PNG, JPEG or WebP image.
void check_image_signature(ByteSpan head, std::string_view name);

/// Returns the size in the header of an encoded image, or 0 if the header is damaged or the size is over the limit.
uvec2 peek_image_size(ByteSpan bytes);

/// Decodes a PNG, JPEG or WebP image to rgba8. The content tells the formats apart. Colour profiles and gamma are
/// ignored. Errors begin with `name`.
ImageData decode_image(ByteSpan bytes, std::string_view name);

}  // namespace oriel
