// The one type of image in memory. Textures, environment maps, masks and heightmaps differ only in their format.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "base/file.h"
#include "base/math.h"

namespace oriel {

/// How the bytes of a pixel are read. Integers stand for 0 to 1, and alpha is straight. As on a GPU, a missing green
/// or blue channel reads as 0 and a missing alpha as 1, so a grey image is held in red. The BC7 formats
/// are 8-bit RGBA that is compressed in blocks: see blocks/block_image.h.
enum class PixelFormat : std::uint8_t {
    r8,
    r16,
    r32_float,
    rgba8,
    rgba8_srgb,
    rgba16_float,
    rgb32_float,
    bc7,
    bc7_srgb
};

constexpr PixelFormat rgba8_format(bool srgb) {
    return srgb ? PixelFormat::rgba8_srgb : PixelFormat::rgba8;
}

constexpr PixelFormat bc7_format(bool srgb) {
    return srgb ? PixelFormat::bc7_srgb : PixelFormat::bc7;
}

/// The number of bytes in an image, or in one mip level, of this size.
std::size_t image_byte_count(uvec2 size, PixelFormat format);

inline uvec2 mip_size(uvec2 size, uint level) {
    return glm::max(size >> level, 1u);
}

/// The number of levels in a full mip chain, down to 1x1.
inline uint mip_count(uvec2 size) {
    return std::bit_width(std::max(size.x, size.y));
}

/// An image, and its mip levels if it has any. Rows run from the top down, with no padding.
struct ImageData {
    uvec2 size{0};
    PixelFormat format = PixelFormat::rgba8;
    std::vector<Bytes> levels;  // level n has the size mip_size(size, n)

    bool is_srgb() const { return format == PixelFormat::rgba8_srgb || format == PixelFormat::bc7_srgb; }
    bool is_rgba8() const { return format == rgba8_format(is_srgb()); }
    bool is_compressed() const { return format == bc7_format(is_srgb()); }

    /// The bytes of level 0.
    Bytes& bytes() { return levels.front(); }
    const Bytes& bytes() const { return levels.front(); }

    /// Level 0 as an array of `Pixel`, which must be the type that the format stores, such as vec3 for rgb32_float.
    template <class Pixel>
    std::span<Pixel> pixels() {
        return {reinterpret_cast<Pixel*>(bytes().data()), bytes().size() / sizeof(Pixel)};
    }
    template <class Pixel>
    std::span<const Pixel> pixels() const {
        return {reinterpret_cast<const Pixel*>(bytes().data()), bytes().size() / sizeof(Pixel)};
    }
};

/// Makes an image of one level from its bytes. A decoder may start with none, and append rows as they arrive.
ImageData make_image(uvec2 size, PixelFormat format, Bytes bytes);

/// Makes an image of one level that is all zeros.
ImageData make_blank_image(uvec2 size, PixelFormat format);

/// Returns a pixel of level 0 as linear RGBA, whatever the format.
vec4 read_pixel(const ImageData& image, uvec2 position);

/// Stores linear RGBA in a pixel of level 0, clamped to the range of the format, which must not be compressed.
void write_pixel(ImageData& image, uvec2 position, vec4 value);

/// Reads one channel of an 8-bit RGBA image, from 0 to 1, at a place that runs from 0 to 1 across it. It is bilinear,
/// with the outer texels half a texel inside.
float channel_at(const ImageData& image, const dvec2& place, uint channel);

}  // namespace oriel
