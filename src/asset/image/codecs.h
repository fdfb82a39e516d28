// One decoder for each image file format. Their errors say what is wrong, and callers add the file's name.
#pragma once

#include "asset/image/image.h"

namespace oriel {

// These read the size from the header alone.
uvec2 png_size(ByteSpan bytes);
uvec2 jpeg_size(ByteSpan bytes);
uvec2 webp_size(ByteSpan bytes);

// These decode to rgba8.
ImageData decode_png(ByteSpan bytes);
ImageData decode_jpeg(ByteSpan bytes);
ImageData decode_webp(ByteSpan bytes);

/// Decodes any PNG image to grey, as r16.
ImageData decode_grey_png(ByteSpan bytes, uint max_side);

// These decode to finite, non-negative radiance in linear Rec. 709, as rgb32_float.
ImageData decode_radiance(ByteSpan bytes);
ImageData decode_exr(ByteSpan bytes);

/// Decodes an OpenEXR image to rgb32_float and leaves its values as they are stored, for data such as heights. Pixels
/// of the display window that have no data are NaN.
ImageData decode_exr_values(ByteSpan bytes);

/// Encodes 8-bit sRGB with straight alpha as a JPEG file. That has no alpha, so the picture is laid over black.
Bytes encode_jpeg(uvec2 size, ByteSpan rgba);

/// Encodes an OpenEXR file. `pixels` has `channels` 32-bit values a pixel.
Bytes encode_exr(uvec2 size, uint channels, bool unsigned_values, const void* pixels);

/// Returns the size, or throws unless both sides are between 1 and `limit`.
uvec2 checked_image_size(std::int64_t width, std::int64_t height, uint limit);

}  // namespace oriel
