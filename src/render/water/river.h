#pragma once

#include <vector>

#include "proxy/curve.h"
#include "render/water/water_data.h"

namespace oriel {

/// Cuts the water along a curve into pieces. Their sections are relative to `center`, and reach `depth` down.
std::vector<RiverSection> river_sections(const SplineComponent& spline, const Curve& curve, const dvec3& center,
                                         double depth);

/// True if a curve ends where it begins.
inline bool is_closed(const Curve& curve) {
    return curve.vertices().front().position == curve.vertices().back().position;
}

}  // namespace oriel
