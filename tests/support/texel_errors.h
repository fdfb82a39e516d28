#pragma once

#include <cmath>

#include "base/file.h"

namespace oriel::test {

/// The root mean square of the differences between two images' bytes. Infinite if their lengths differ.
inline double rms_error(const Bytes& one, const Bytes& other) {
    if (one.empty() || one.size() != other.size()) return INFINITY;
    double sum = 0;
    for (std::size_t i = 0; i < one.size(); ++i) sum += std::pow(one[i] - other[i], 2);
    return std::sqrt(sum / double(one.size()));
}

}  // namespace oriel::test
