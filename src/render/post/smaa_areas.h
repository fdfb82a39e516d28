#pragma once

#include <vector>

#include "base/math.h"

namespace oriel {

/// SMAA's lookup tables of straight and of diagonal runs, by area_index.
std::vector<uint> make_smaa_areas();

}  // namespace oriel
