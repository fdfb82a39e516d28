// Encoding texels as a BC7 block, by trying the layouts that are likely to suit them.
#pragma once

#include "asset/image/blocks/block.h"

namespace oriel::bc7 {

/// Encodes a block. One colour is kept exactly, and so is an alpha that is 255 throughout. Each texel stays on its side
/// of an alpha test that passes from `least_passing_alpha` up.
PackedBlock encode(const TexelBlock& texels, uint least_passing_alpha = 0);

}  // namespace oriel::bc7
