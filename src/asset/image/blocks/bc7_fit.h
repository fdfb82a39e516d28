// Choosing the endpoints and the indices of a BC7 block whose layout is given.
#pragma once

#include <optional>

#include "asset/image/blocks/bc7.h"

namespace oriel::bc7 {

/// The error of a texel that changes sides in the alpha test. It exceeds any error of a whole block's colours.
constexpr float flipped_texel_error = 1e7f;

struct FitOptions {
    /// The least alpha that passes the texture's alpha test. 0 if it has none.
    uint least_passing_alpha = 0;
    /// The 8-bit endpoints of each subset to start from. Default: the ends of the subset's principal axis.
    std::optional<std::array<Endpoints, 3>> start;
};

struct Fit {
    Fields fields;
    float error = 0;  // the sum of squares over all texels and channels
};

/// Alternates between picking each texel's nearest index and solving for the endpoints by least squares.
Fit fit(const TexelBlock& texels, const Layout& layout, const FitOptions& options);

}  // namespace oriel::bc7
