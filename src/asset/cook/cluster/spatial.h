#pragma once

#include <span>
#include <vector>

#include "base/math.h"

namespace oriel {

/// Sorts points into the fewest compact cells of at most `capacity`, and returns the indices in each. Every cell but
/// the last holds a multiple of `multiple`, which must divide `capacity`.
std::vector<std::vector<uint>> split_spatially(std::span<const vec3> points, std::size_t capacity,
                                               std::size_t multiple = 1);

/// Returns a sphere (centre, radius) that encloses `spheres`, with a margin for rounding in later distance tests.
vec4 enclosing_sphere(std::span<const vec4> spheres);

}  // namespace oriel
