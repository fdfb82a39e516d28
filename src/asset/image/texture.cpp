#include "asset/image/texture.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "asset/image/alpha_coverage.h"
#include "base/error.h"
#include "base/parallel.h"

namespace oriel {
namespace {

constexpr std::size_t encode_steps = 1 << 14;  // five to a level of 255 where sRGB is steepest

/// A transfer function, tabulated both ways.
struct Transfer {
    std::array<float, 256> decoded{};
    std::array<std::uint8_t, encode_steps + 1> encoded{};

    explicit Transfer(bool srgb) {
        for (std::size_t i = 0; i < decoded.size(); ++i) {
            const double x = double(i) / 255;
            decoded[i] = float(!srgb ? x : x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4));
        }
        for (std::size_t i = 0; i < encoded.size(); ++i) {
            const double x = double(i) / encode_steps;
            const double y = !srgb ? x : x <= 0.0031308 ? x * 12.92 : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
            encoded[i] = std::uint8_t(std::lround(y * 255));
        }
    }

    std::uint8_t encode(float value) const {
        const float step = value > 0 ? std::min(value, 1.0f) * encode_steps + 0.5f : 0;
        return encoded[std::size_t(step)];
    }
};

const Transfer& transfer_of(bool srgb) {
    static const Transfer linear(false), curved(true);
    return srgb ? curved : linear;
}

/// The texels under one of the next level's along an axis, each weighted by how much of it is covered.
struct Footprint {
    uint count;
    std::array<float, 3> weights;
};

Footprint footprint(uint source_size, uint target) {
    if (source_size == 1) return {1, {1}};
    if (source_size % 2 == 0) return {2, {0.5f, 0.5f}};
    const uint half = source_size / 2;
    const float unit = 1 / float(source_size);
    return {3, {float(half - target) * unit, float(half) * unit, float(target + 1) * unit}};
}

/// `visible` is empty, or holds the share of each texel that its alpha shows, which weights its colour.
struct Level {
    uvec2 size;
    Bytes pixels;
    std::vector<float> visible;
};

Level halve(const Level& source, const Transfer& color) {
    const Transfer& alpha = transfer_of(false);
    const bool masked = !source.visible.empty();
    const uvec2 size = mip_size(source.size, 1);
    const std::size_t count = std::size_t{size.x} * size.y;
    Level target{size, Bytes(count * 4), std::vector<float>(masked ? count : 0)};
    parallel_for_small(count, [&](std::size_t i) {
        const uint x = uint(i) % size.x, y = uint(i) / size.x;
        const Footprint across = footprint(source.size.x, x), down = footprint(source.size.y, y);
        vec4 sum(0);
        float visible = 0;
        for (uint row = 0; row < down.count; ++row) {
            for (uint column = 0; column < across.count; ++column) {
                const std::size_t texel = std::size_t{2 * y + row} * source.size.x + 2 * x + column;
                const std::uint8_t* rgba = &source.pixels[texel * 4];
                const float area = across.weights[column] * down.weights[row];
                const float weight = masked ? area * source.visible[texel] : area;
                sum += vec4(color.decoded[rgba[0]] * weight, color.decoded[rgba[1]] * weight,
                            color.decoded[rgba[2]] * weight, alpha.decoded[rgba[3]] * area);
                visible += weight;
            }
        }
        const float scale = visible > 0 ? 1 / visible : 0;
        for (int channel = 0; channel < 3; ++channel)
            target.pixels[i * 4 + channel] = color.encode(sum[channel] * scale);
        target.pixels[i * 4 + 3] = alpha.encode(sum.a);
        if (masked) target.visible[i] = visible;
    });
    return target;
}

/// Gives hidden texels the colour of the visible ones nearby, for filtering mixes them in along every cut edge.
void fill_hidden(Level& level, const Level& coarser) {
    parallel_for_small(level.visible.size(), [&](std::size_t i) {
        if (level.visible[i] > 0) return;
        const uvec2 above = glm::min(uvec2(i % level.size.x, i / level.size.x) / 2u, coarser.size - 1u);
        std::copy_n(&coarser.pixels[(std::size_t{above.y} * coarser.size.x + above.x) * 4], 3, &level.pixels[i * 4]);
    });
}

/// Empty if the alpha test treats all texels alike.
std::vector<float> find_visible(ByteSpan pixels, float cutoff) {
    std::vector<float> visible(pixels.size() / 4);
    for (std::size_t i = 0; i < visible.size(); ++i) visible[i] = float(pixels[i * 4 + 3]) >= cutoff * 255 ? 1 : 0;
    if (std::ranges::find(visible, 1 - visible[0]) == visible.end()) return {};
    return visible;
}

/// Empty if all texels cover alike.
std::vector<float> find_coverage(ByteSpan pixels) {
    std::vector<float> coverage(pixels.size() / 4);
    for (std::size_t i = 0; i < coverage.size(); ++i) coverage[i] = float(pixels[i * 4 + 3]) / 255;
    if (std::ranges::adjacent_find(coverage, std::not_equal_to()) == coverage.end()) return {};
    return coverage;
}

}  // namespace

TextureData make_texture(RgbaImage image, bool srgb, AlphaUse alpha) {
    if (image.pixels.empty() || image.pixels.size() != std::size_t{image.size.x} * image.size.y * 4) {
        fail("{} bytes are not a texture of {}x{} RGBA pixels", image.pixels.size(), image.size.x, image.size.y);
    }
    std::vector<Level> levels;
    levels.push_back({image.size, std::move(image.pixels)});
    if (alpha.cutoff) levels[0].visible = find_visible(levels[0].pixels, *alpha.cutoff);
    const bool masked = !levels[0].visible.empty();
    if (alpha.blended && !masked) levels[0].visible = find_coverage(levels[0].pixels);
    while (levels.back().size != uvec2(1)) levels.push_back(halve(levels.back(), transfer_of(srgb)));
    for (std::size_t level = levels.size() - 1; level > 0; --level) fill_hidden(levels[level - 1], levels[level]);

    TextureData texture{.size = image.size, .srgb = srgb};
    for (Level& level : levels) texture.levels.push_back(std::move(level.pixels));
    if (masked) keep_alpha_coverage(texture, *alpha.cutoff);
    return texture;
}

float linear_from_srgb(std::uint8_t value) {
    return transfer_of(true).decoded[value];
}

std::uint8_t srgb_from_linear(float value) {
    return transfer_of(true).encode(value);
}

}  // namespace oriel
