// Decoding the 8-bit image formats that textures come in: PNG, JPEG, WebP and KTX2.
#pragma once

#include <string_view>

#include "asset/image/texture.h"

namespace oriel {

/// Throws an Error that begins with `name` unless `head` holds the first bytes of such an image.
void check_image_signature(ByteSpan head, std::string_view name);

/// Throws such an Error unless the whole header is sound, and describes an image that can be decoded.
void check_image_header(ByteSpan bytes, std::string_view name);

/// Returns the size in the header of an encoded image, or 0 if the header is damaged or the size is over the limit.
uvec2 peek_image_size(ByteSpan bytes);

/// Decodes an image to rgba8. The content tells the formats apart. Colour profiles and gamma are
/// ignored. Errors begin with `name`.
ImageData decode_image(ByteSpan bytes, std::string_view name);

/// Decodes an image to a texture with all its mips, as `make_texture` does. One from KTX2 is compressed.
TextureData decode_texture(ByteSpan bytes, std::string_view name, bool srgb, AlphaUse alpha);

}  // namespace oriel
