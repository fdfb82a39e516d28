#include "asset/image/blocks/block_image.h"

#include <cmath>
#include <cstring>

#include "asset/image/blocks/bc7.h"
#include "asset/image/blocks/bc7_encoder.h"
#include "base/parallel.h"

namespace oriel {
namespace {

constexpr std::size_t blocks_per_job = 512;

uvec2 texel_position(uvec2 size, std::size_t block, uint texel) {
    const uint across = size_in_blocks(size).x;
    return uvec2(block % across, block / across) * block_side + uvec2(texel % block_side, texel / block_side);
}

std::size_t byte_offset(uvec2 size, uvec2 position) {
    return (std::size_t{position.y} * size.x + position.x) * sizeof(Rgba8);
}

/// A block that reaches past the image repeats its edge, which adds no colours.
TexelBlock texel_block_at(ByteSpan level, uvec2 size, std::size_t index) {
    TexelBlock texels;
    for (uint texel = 0; texel < block_texels; ++texel) {
        const uvec2 position = glm::min(texel_position(size, index, texel), size - 1u);
        std::memcpy(&texels[texel].r, &level[byte_offset(size, position)], sizeof(Rgba8));
    }
    return texels;
}

}  // namespace

Bytes assemble_rgba8(uvec2 size, const std::function<TexelBlock(std::size_t)>& block) {
    Bytes level(image_byte_count(size, PixelFormat::rgba8));
    const auto place = [&](std::size_t index) {
        const TexelBlock texels = block(index);
        for (uint texel = 0; texel < block_texels; ++texel) {
            const uvec2 position = texel_position(size, index, texel);
            if (position.x >= size.x || position.y >= size.y) continue;
            std::memcpy(&level[byte_offset(size, position)], &texels[texel], sizeof(Rgba8));
        }
    };
    parallel_for_small(block_count(size), place, blocks_per_job);
    return level;
}

Bytes assemble_bc7(uvec2 size, const std::function<PackedBlock(std::size_t)>& block) {
    Bytes level(image_byte_count(size, PixelFormat::bc7));
    const auto place = [&](std::size_t index) { std::ranges::copy(block(index), &level[index * sizeof(PackedBlock)]); };
    parallel_for_small(block_count(size), place, blocks_per_job);
    return level;
}

PackedBlock packed_block_at(ByteSpan level, std::size_t index) {
    PackedBlock block;
    std::ranges::copy(level.subspan(index * block.size(), block.size()), block.begin());
    return block;
}

ImageData compress(const ImageData& image, std::optional<float> alpha_cutoff) {
    const auto least_passing_alpha = uint(std::clamp(std::ceil(alpha_cutoff.value_or(0) * 255), 0.0f, 256.0f));
    ImageData result{image.size, bc7_format(image.is_srgb())};
    for (uint level = 0; level < image.levels.size(); ++level) {
        const uvec2 size = mip_size(image.size, level);
        result.levels.push_back(assemble_bc7(size, [&](std::size_t index) {
            return bc7::encode(texel_block_at(image.levels[level], size, index), least_passing_alpha);
        }));
    }
    return result;
}

ImageData decompress(const ImageData& image) {
    ImageData result{image.size, rgba8_format(image.is_srgb())};
    for (uint level = 0; level < image.levels.size(); ++level) {
        result.levels.push_back(assemble_rgba8(mip_size(image.size, level), [&](std::size_t index) {
            return bc7::decode(packed_block_at(image.levels[level], index));
        }));
    }
    return result;
}

}  // namespace oriel
