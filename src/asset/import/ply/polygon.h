#pragma once

#include <span>
#include <vector>

#include "base/math.h"

namespace oriel::ply {

/// Splits a polygon, which may be concave, into triangles with its winding. Returns three of its corners for each.
std::vector<uint> triangulate(std::span<const vec3> corners);

}  // namespace oriel::ply
