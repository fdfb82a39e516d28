#pragma once

#include <vector>

#include "base/math.h"

namespace oriel {

/// Offsets from a pixel's centre, one in each of `count` rows and columns of the pixel, evenly spread.
std::vector<dvec2> sample_pattern(uint count);

}  // namespace oriel
