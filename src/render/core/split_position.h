#pragma once

#include "base/math.h"

namespace oriel {

/// A double as two floats whose sum it nearly is.
struct SplitPosition {
    explicit SplitPosition(const dvec3& position) : high(position), low(position - dvec3(high)) {}
    vec3 high;
    vec3 low;
};

}  // namespace oriel
