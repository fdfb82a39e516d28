#include "asset/image/image.h"

#include <cmath>
#include <cstdint>
#include <glm/gtc/packing.hpp>
#include <utility>

#include "asset/image/blocks/bc7.h"
#include "asset/image/blocks/block_image.h"
#include "asset/image/transfer_table.h"
#include "base/error.h"

namespace oriel {
namespace {

[[noreturn]] void refuse_format(PixelFormat format) {
    fail("pixel format {} has no pixels of its own", int(format));
}

std::size_t bytes_per_pixel(PixelFormat format) {
    switch (format) {
        case PixelFormat::r8:
            return 1;
        case PixelFormat::r16:
            return 2;
        case PixelFormat::r32_float:
        case PixelFormat::rgba8:
        case PixelFormat::rgba8_srgb:
            return 4;
        case PixelFormat::rgba16_float:
            return 8;
        case PixelFormat::rgb32_float:
            return 12;
        case PixelFormat::bc7:
        case PixelFormat::bc7_srgb:
            break;
    }
    refuse_format(format);
}

vec4 to_linear(Rgba8 texel, bool srgb) {
    const auto& decoded = transfer_table(srgb).decoded;
    return {decoded[texel.r], decoded[texel.g], decoded[texel.b], float(texel.a) / 255};
}

Rgba8 decode_texel(const ImageData& image, uvec2 position) {
    const uvec2 block = position / block_side, within = position % block_side;
    const std::size_t index = std::size_t{block.y} * size_in_blocks(image.size).x + block.x;
    return bc7::decode(packed_block_at(image.bytes(), index))[within.y * block_side + within.x];
}

}  // namespace

std::size_t image_byte_count(uvec2 size, PixelFormat format) {
    if (format == PixelFormat::bc7 || format == PixelFormat::bc7_srgb) return block_count(size) * sizeof(PackedBlock);
    return bytes_per_pixel(format) * size.x * size.y;
}

ImageData make_image(uvec2 size, PixelFormat format, Bytes bytes) {
    ImageData image{size, format};
    image.levels.push_back(std::move(bytes));
    return image;
}

ImageData make_blank_image(uvec2 size, PixelFormat format) {
    return make_image(size, format, Bytes(image_byte_count(size, format)));
}

vec4 read_pixel(const ImageData& image, uvec2 position) {
    const std::size_t index = std::size_t{position.y} * image.size.x + position.x;
    switch (image.format) {
        case PixelFormat::r8:
            return {float(image.bytes()[index]) / 255, 0, 0, 1};
        case PixelFormat::r16:
            return {float(image.pixels<std::uint16_t>()[index]) / 65535, 0, 0, 1};
        case PixelFormat::r32_float:
            return {image.pixels<float>()[index], 0, 0, 1};
        case PixelFormat::rgba8:
        case PixelFormat::rgba8_srgb:
            return to_linear(image.pixels<Rgba8>()[index], image.is_srgb());
        case PixelFormat::bc7:
        case PixelFormat::bc7_srgb:
            return to_linear(decode_texel(image, position), image.is_srgb());
        case PixelFormat::rgba16_float:
            return glm::unpackHalf4x16(image.pixels<std::uint64_t>()[index]);
        case PixelFormat::rgb32_float:
            return {image.pixels<vec3>()[index], 1};
    }
    refuse_format(image.format);
}

void write_pixel(ImageData& image, uvec2 position, vec4 value) {
    constexpr float largest_half = 65504;
    const std::size_t index = std::size_t{position.y} * image.size.x + position.x;
    const vec4 unit = glm::clamp(value, 0.0f, 1.0f);
    switch (image.format) {
        case PixelFormat::r8:
            image.bytes()[index] = std::uint8_t(std::lrint(unit.r * 255));
            return;
        case PixelFormat::r16:
            image.pixels<std::uint16_t>()[index] = std::uint16_t(std::lrint(unit.r * 65535));
            return;
        case PixelFormat::r32_float:
            image.pixels<float>()[index] = value.r;
            return;
        case PixelFormat::rgba8:
        case PixelFormat::rgba8_srgb:
            for (int channel = 0; channel < 4; ++channel) {
                image.bytes()[index * 4 + channel] = image.is_srgb() && channel < 3
                                                         ? transfer_table(true).encode(unit[channel])
                                                         : std::uint8_t(std::lrint(unit[channel] * 255));
            }
            return;
        case PixelFormat::rgba16_float:
            image.pixels<std::uint64_t>()[index] = glm::packHalf4x16(glm::clamp(value, -largest_half, largest_half));
            return;
        case PixelFormat::rgb32_float:
            image.pixels<vec3>()[index] = value;
            return;
        case PixelFormat::bc7:
        case PixelFormat::bc7_srgb:
            break;
    }
    refuse_format(image.format);
}

float channel_at(const ImageData& image, const dvec2& place, uint channel) {
    const dvec2 texel = glm::clamp(place * dvec2(image.size) - 0.5, dvec2(0), dvec2(image.size) - 1.0);
    const uvec2 low(texel);
    const uvec2 high = glm::min(low + 1u, image.size - 1u);
    const vec2 share(texel - dvec2(low));
    const auto at = [&](uint column, uint row) {
        return float(image.bytes()[(std::size_t{row} * image.size.x + column) * 4 + channel]);
    };
    return std::lerp(std::lerp(at(low.x, low.y), at(high.x, low.y), share.x),
                     std::lerp(at(low.x, high.y), at(high.x, high.y), share.x), share.y) /
           255;
}

}  // namespace oriel
