#pragma once

#include <cmath>
#include <glm/trigonometric.hpp>

namespace oriel::scene {

/// The degrees that a scene file turns back into the same radians, if some do.
template <class Number>
Number degrees_of(Number radians) {
    const Number degrees = glm::degrees(radians);
    const Number rounded = std::round(degrees * 1000) / 1000;
    for (const Number near :
         {rounded, degrees, std::nextafter(degrees, Number(-1e9)), std::nextafter(degrees, Number(1e9))}) {
        if (glm::radians(near) == radians) return near;
    }
    return degrees;
}

}  // namespace oriel::scene
