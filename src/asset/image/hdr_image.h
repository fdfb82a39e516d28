#pragma once

#include <vector>

#include "base/math.h"

namespace oriel {

/// Linear Rec. 709 radiance, finite and not negative; row 0 is the top.
struct HdrImage {
    uvec2 size{0};
    std::vector<vec3> pixels;
};

}  // namespace oriel
