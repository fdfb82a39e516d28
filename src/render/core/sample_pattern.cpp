// A lattice of count + 1 points less its origin. For 4 and 16 samples that is the rotated grid.
#include "render/core/sample_pattern.h"

#include <algorithm>
#include <numeric>

namespace oriel {
namespace {

/// The squared distance between the closest points of the lattice (i, i * stride), which wraps at `size`.
uint closest_pair(uint stride, uint size) {
    uint closest = size * size;
    for (uint x = 1; x * x < closest; ++x) {
        const uint y = std::min(x * stride % size, size - x * stride % size);
        closest = std::min(closest, x * x + y * y);
    }
    return closest;
}

}  // namespace

std::vector<dvec2> sample_pattern(uint count) {
    const uint size = count + 1;
    uint best = 1;
    for (uint stride = 2; stride < size; ++stride) {
        if (std::gcd(stride, size) == 1 && closest_pair(stride, size) > closest_pair(best, size)) best = stride;
    }
    std::vector<dvec2> offsets;
    for (uint x = 1; x < size; ++x) offsets.push_back((dvec2(x, x * best % size) - 0.5) / double(count) - 0.5);
    return offsets;
}

}  // namespace oriel
