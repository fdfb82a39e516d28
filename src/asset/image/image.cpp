#include "asset/image/image.h"

#include <cmath>
#include <cstdint>
#include <glm/gtc/packing.hpp>
#include <utility>

#include "asset/image/transfer_table.h"
#include "base/error.h"

namespace oriel {
namespace {

[[noreturn]] void refuse_format(PixelFormat format) {
    fail("{} is not a PixelFormat", int(format));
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
    }
    refuse_format(format);
}

}  // namespace

std::size_t image_byte_count(uvec2 size, PixelFormat format) {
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
        case PixelFormat::rgba8_srgb: {
            const std::uint8_t* rgba = &image.bytes()[index * 4];
            const auto& decoded = transfer_table(image.is_srgb()).decoded;
            return {decoded[rgba[0]], decoded[rgba[1]], decoded[rgba[2]], float(rgba[3]) / 255};
        }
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
