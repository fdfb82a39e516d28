#include "asset/image/texture.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "asset/image/alpha_coverage.h"
#include "asset/image/blocks/block_image.h"
#include "asset/image/generate_image.h"
#include "asset/image/transfer_table.h"
#include "base/error.h"
#include "base/parallel.h"

namespace oriel {
namespace {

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
struct MipLevel {
    uvec2 size;
    Bytes pixels;
    std::vector<float> visible;
};

MipLevel halve(const MipLevel& source, const TransferTable& color) {
    const TransferTable& alpha = transfer_table(false);
    const bool masked = !source.visible.empty();
    const uvec2 size = mip_size(source.size, 1);
    const std::size_t count = std::size_t{size.x} * size.y;
    MipLevel target{size, Bytes(count * 4), std::vector<float>(masked ? count : 0)};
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
void fill_hidden(MipLevel& level, const MipLevel& coarser) {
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

TextureData make_rgba8_texture(ImageData image, bool srgb, AlphaUse alpha) {
    std::vector<MipLevel> levels;
    levels.push_back({image.size, std::move(image.bytes())});
    if (alpha.cutoff) levels[0].visible = find_visible(levels[0].pixels, *alpha.cutoff);
    const bool masked = !levels[0].visible.empty();
    if (alpha.blended && !masked) levels[0].visible = find_coverage(levels[0].pixels);
    while (levels.back().size != uvec2(1)) levels.push_back(halve(levels.back(), transfer_table(srgb)));
    for (std::size_t level = levels.size() - 1; level > 0; --level) fill_hidden(levels[level - 1], levels[level]);

    TextureData texture{{image.size, rgba8_format(srgb)}};
    for (MipLevel& level : levels) texture.levels.push_back(std::move(level.pixels));
    if (masked) keep_alpha_coverage(texture, *alpha.cutoff);
    return texture;
}

/// The box-filtered pixel at `position` in the mip below `source`.
vec4 box_filter(const ImageData& source, uvec2 position) {
    const Footprint across = footprint(source.size.x, position.x), down = footprint(source.size.y, position.y);
    vec4 sum(0);
    for (uint row = 0; row < down.count; ++row) {
        for (uint column = 0; column < across.count; ++column) {
            sum += read_pixel(source, position * 2u + uvec2(column, row)) * across.weights[column] * down.weights[row];
        }
    }
    return sum;
}

TextureData make_box_filtered_texture(ImageData level) {
    if (level.format == PixelFormat::rgb32_float) {
        level = generate_image(level.size, PixelFormat::rgba16_float,
                               [&](uvec2 position) { return read_pixel(level, position); });
    }
    TextureData texture{{level.size, level.format}};
    while (level.size != uvec2(1)) {
        ImageData next = generate_image(mip_size(level.size, 1), level.format,
                                        [&](uvec2 position) { return box_filter(level, position); });
        texture.levels.push_back(std::move(level.bytes()));
        level = std::move(next);
    }
    texture.levels.push_back(std::move(level.bytes()));
    return texture;
}

}  // namespace

AlphaUse alpha_use_of(const MaterialData& material, const TextureSlot& slot) {
    if (&slot != &material.base_color_texture) return {};
    if (material.alpha_masked && material.base_color.a > 0) return {material.alpha_cutoff / material.base_color.a};
    return {.blended = material.blending != Blending::opaque};
}

TextureData make_texture(ImageData image, bool srgb, AlphaUse alpha) {
    const std::size_t byte_count = image.levels.empty() ? 0 : image.bytes().size();
    if (byte_count == 0 || byte_count != image_byte_count(image.size, image.format)) {
        fail("{} bytes are not a texture of {}x{} pixels", byte_count, image.size.x, image.size.y);
    }
    if (image.is_compressed()) {
        image.levels.resize(1);
        return {compress(make_rgba8_texture(decompress(image), srgb, alpha), alpha.cutoff)};
    }
    if (image.is_rgba8()) return make_rgba8_texture(std::move(image), srgb, alpha);
    return make_box_filtered_texture(std::move(image));
}

std::shared_ptr<const TextureData> uncompressed(std::shared_ptr<const TextureData> texture) {
    if (!texture || !texture->is_compressed()) return texture;
    return std::make_shared<const TextureData>(TextureData{decompress(*texture)});
}

}  // namespace oriel
