// What the block formats have in common. Each stores an image as squares of 4x4 texels, in rows from the top.
#pragma once

#include <array>

#include "base/math.h"

namespace oriel {

constexpr uint block_side = 4;
constexpr uint block_texels = block_side * block_side;

using Rgba8 = glm::vec<4, std::uint8_t>;
/// The texels of a block, row by row.
using TexelBlock = std::array<Rgba8, block_texels>;
/// A block of BC7 or UASTC.
using PackedBlock = std::array<std::uint8_t, 16>;

/// The number of blocks along each side of an image. Those at its right and bottom may reach past it.
inline uvec2 size_in_blocks(uvec2 size) {
    return divide_up(size, uvec2(block_side));
}

inline std::size_t block_count(uvec2 size) {
    const uvec2 blocks = size_in_blocks(size);
    return std::size_t{blocks.x} * blocks.y;
}

/// Widens a number, or a vector of them, from 4 to 8 bits to 8 bits by repeating its top bits. The highest value
/// becomes 255.
template <class Value>
Value widen_to_byte(Value value, Value bits) {
    return value << (Value(8) - bits) | value >> (bits + bits - Value(8));
}

}  // namespace oriel
