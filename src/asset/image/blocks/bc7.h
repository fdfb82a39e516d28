// The BC7 block format, after the chapter on BPTC in the Khronos Data Format Specification.
//
// A block divides its texels into one to three subsets. Each subset has a line through colour space, given by two
// endpoints, and each texel has an index that picks a point on its line.
#pragma once

#include <string_view>

#include "asset/image/blocks/block.h"

namespace oriel::bc7 {

/// A p-bit is the lowest bit of all the channels of an endpoint, stored only once.
enum class PBits { none, per_endpoint, per_subset };

/// One of the eight ways in which a block can spend its 128 bits.
struct Mode {
    uint subsets;
    uint partition_bits;
    uint color_bits;  // of each channel of an endpoint, without its p-bit
    uint alpha_bits;  // 0 if the block is opaque
    PBits p_bits;
    uint index_bits;
    uint second_index_bits;  // unless this is 0, one channel has indices of its own: a second plane

    /// The bits of an endpoint's channels, with the p-bit. A missing alpha is held as 8 bits that are all set.
    uvec4 precision() const {
        const uint extra = p_bits == PBits::none ? 0 : 1;
        return {uvec3(color_bits + extra), alpha_bits > 0 ? alpha_bits + extra : 8};
    }
};

inline constexpr std::array<Mode, 8> modes = {{
    {3, 4, 4, 0, PBits::per_endpoint, 3, 0},
    {2, 6, 6, 0, PBits::per_subset, 3, 0},
    {3, 6, 5, 0, PBits::none, 2, 0},
    {2, 6, 7, 0, PBits::per_endpoint, 2, 0},
    {1, 0, 5, 6, PBits::none, 2, 3},
    {1, 0, 7, 8, PBits::none, 2, 2},
    {1, 0, 7, 7, PBits::per_endpoint, 4, 0},
    {2, 6, 5, 5, PBits::per_endpoint, 2, 0},
}};

constexpr uint partition_count = 64;

struct Partition {
    std::string_view digits;      // the subset of each texel
    std::array<uint, 3> anchors;  // for each subset, the texel whose index is stored without its top bit, which is 0

    uint subset_of(uint texel) const { return uint(digits[texel] - '0'); }
};

const Partition& partition_of(uint subsets, uint number);

/// The choices at the start of a block, which say how the rest is read.
struct Layout {
    uint mode = 0;
    uint partition = 0;
    uint rotation = 0;         // 1, 2 or 3 if red, green or blue changes places with alpha, to get the second plane
    uint index_selection = 0;  // 1 if colour reads the second set of indices, and alpha the first

    /// Exchanges the channels that `rotation` names. Doing so twice restores them.
    template <class Color>
    Color rotated(Color color) const {
        if (rotation > 0) std::swap(color[int(rotation) - 1], color[3]);
        return color;
    }
    /// Which set of indices colour reads (plane 0), or alpha does (plane 1).
    uint index_set(uint plane) const { return modes[mode].second_index_bits > 0 ? plane ^ index_selection : 0; }
    uint index_bits(uint plane) const {
        return index_set(plane) == 0 ? modes[mode].index_bits : modes[mode].second_index_bits;
    }
};

using Endpoints = std::array<uvec4, 2>;
using Indices = std::array<uint, block_texels>;

/// The fields of a block.
struct Fields {
    Layout layout;
    std::array<Endpoints, 3> endpoints{};  // by subset, rotated, and of the mode's precision
    std::array<Indices, 2> indices{};
};

/// The point at an index between two 8-bit endpoints.
inline uvec4 interpolate(const Endpoints& ends, uint index, uint index_bits) {
    static constexpr std::uint8_t weights[3][16] = {
        {0, 21, 43, 64}, {0, 9, 18, 27, 37, 46, 55, 64}, {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64}};
    const uint weight = weights[index_bits - 2][index];
    return (ends[0] * (64 - weight) + ends[1] * weight + 32u) >> 6u;
}

PackedBlock pack(Fields fields);

/// Decodes any block. One of the reserved mode is transparent black.
TexelBlock decode(const PackedBlock& block);

}  // namespace oriel::bc7
