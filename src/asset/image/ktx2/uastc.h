// UASTC, after its chapter in the Khronos Data Format Specification. It is a subset of ASTC in which every block has a
// near relative in BC7.
#pragma once

#include "asset/image/blocks/block.h"

namespace oriel::uastc {

/// Decodes a block. An invalid one is magenta, as the specification asks. Colours are rounded as data is, which is
/// within one level of the rounding for sRGB.
TexelBlock decode(const PackedBlock& block);

/// Encodes a block as BC7, with the same subsets and planes. That needs no search, and loses little.
PackedBlock transcode(const PackedBlock& block);

}  // namespace oriel::uastc
