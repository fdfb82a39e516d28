// ETC1S with BasisLZ supercompression, after the appendices of the KTX 2.0 specification.
//
// An ETC1S block has a base colour, an intensity, and for each texel a selector that picks one of four brightnesses.
// BasisLZ keeps the colours and the selectors of a whole file in two codebooks. A slice, which holds the colour or the
// alpha of one level, is then a list of pairs of indices into them.
#pragma once

#include "asset/image/blocks/block.h"
#include "asset/image/ktx2/huffman.h"

namespace oriel::etc1s {

struct Block {
    std::uint16_t endpoint;
    std::uint16_t selector;
};

/// The four colours that a base colour and an intensity give, from dark to bright.
using Palette = std::array<Rgba8, 4>;

struct Codebooks {
    std::vector<Palette> endpoints;
    std::vector<uint> selectors;  // two bits for each texel, from the lowest up

    TexelBlock texels_of(Block block) const;
};

std::vector<Palette> read_endpoints(ByteSpan bytes, uint count);
std::vector<uint> read_selectors(ByteSpan bytes, uint count);

/// The codes that all the slices of a file share.
struct SliceCodes {
    HuffmanCode predictions;
    HuffmanCode endpoint_deltas;
    HuffmanCode selectors;
    HuffmanCode selector_runs;
    uint history_size;
};

SliceCodes read_slice_codes(ByteSpan bytes);

/// Decodes a slice of `size` blocks. All its indices lie within the codebooks.
std::vector<Block> read_slice(ByteSpan bytes, uvec2 size, const SliceCodes& codes, const Codebooks& codebooks);

}  // namespace oriel::etc1s
