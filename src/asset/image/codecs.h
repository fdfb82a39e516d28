// One decoder for each picture format. Their errors say what is wrong; callers add the file's name.
#pragma once

#include "asset/image/hdr_image.h"
#include "asset/image/image.h"

namespace oriel {

struct GreyImage {
    uvec2 size{0};
    std::vector<std::uint16_t> pixels;
};

uvec2 png_size(ByteSpan bytes);
uvec2 jpeg_size(ByteSpan bytes);
uvec2 webp_size(ByteSpan bytes);

RgbaImage decode_png(ByteSpan bytes);
GreyImage decode_grey_png(ByteSpan bytes, uint max_side);
RgbaImage decode_jpeg(ByteSpan bytes);
RgbaImage decode_webp(ByteSpan bytes);
HdrImage decode_radiance(ByteSpan bytes);
HdrImage decode_exr(ByteSpan bytes);
/// As they are stored, even if they are no light; NaN where the display window has no data.
HdrImage decode_exr_values(ByteSpan bytes);

/// `pixels` has `channels` 32-bit values a pixel.
Bytes encode_exr(uvec2 size, uint channels, bool unsigned_values, const void* pixels);

/// Throws unless both sides are between 1 and `limit`.
uvec2 checked_image_size(std::int64_t width, std::int64_t height, uint limit);

}  // namespace oriel
