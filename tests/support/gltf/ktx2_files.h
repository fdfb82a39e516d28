// Small KTX2 files, written block by block.
#pragma once

#include "asset/image/image.h"

namespace oriel::test {

struct Etc1sBlock {
    uvec3 base{0};       // five bits each
    uint intensity = 0;  // 0 to 7
    uint selectors = 0;  // two bits a texel, from the lowest up; 0 is the darkest
};
using Etc1sSlice = std::vector<Etc1sBlock>;

Etc1sSlice random_etc1s_slice(uvec2 size, uint seed);

/// A file of one level. A second slice is its alpha, or with `is_two_channels` its green.
Bytes etc1s_file(uvec2 size, const std::vector<Etc1sSlice>& slices, bool is_two_channels = false);

/// The picture that a slice of colour and an optional one of alpha stand for.
ImageData etc1s_image(uvec2 size, const std::vector<Etc1sSlice>& slices);

/// A full chain of mips whose blocks are random bits.
std::vector<Bytes> random_uastc_levels(uvec2 size, uint seed);

Bytes uastc_file(uvec2 size, std::vector<Bytes> levels, bool with_zstandard);

}  // namespace oriel::test
