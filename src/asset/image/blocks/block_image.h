// Converting whole images between 8-bit RGBA and BC7, which takes a quarter of the memory.
#pragma once

#include <functional>
#include <optional>

#include "asset/image/blocks/block.h"
#include "asset/image/image.h"

namespace oriel {

/// Makes one level of 8-bit RGBA from the texels of each of its blocks, on all cores.
Bytes assemble_rgba8(uvec2 size, const std::function<TexelBlock(std::size_t)>& block);

/// Makes one level of BC7 from each of its blocks, on all cores.
Bytes assemble_bc7(uvec2 size, const std::function<PackedBlock(std::size_t)>& block);

/// Returns the block at `index` of a level of BC7 or UASTC.
PackedBlock packed_block_at(ByteSpan level, std::size_t index);

/// Compresses all levels of an 8-bit RGBA image. With a cutoff, each texel keeps its result in that alpha test.
ImageData compress(const ImageData& image, std::optional<float> alpha_cutoff = {});

/// Decodes all levels of a compressed image to 8-bit RGBA.
ImageData decompress(const ImageData& image);

}  // namespace oriel
