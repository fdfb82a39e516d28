// Rotations and blends of affine transforms.
#pragma once

#include "base/math.h"

namespace oriel {

/// Stands up what has +Y up in a space that has +Z up. Its transpose does the reverse.
constexpr dmat3 z_up_from_y_up(1, 0, 0, 0, 0, 1, 0, -1, 0);

constexpr dvec3 up_vector(bool is_z_up) {
    return is_z_up ? dvec3(0, 0, 1) : dvec3(0, 1, 0);
}

/// The rotation of a matrix's polar decomposition. One that mirrors counts as having a negative scale along X. One that
/// flattens space to a line gives the identity.
dmat3 nearest_rotation(dmat3 linear);

/// The transform that is `earlier` at the moment 0, and `present` at 1. Between and beyond those, its origin moves on a
/// line, and it turns evenly the shorter way.
dmat4 transform_at(const dmat4& earlier, const dmat4& present, double moment);

}  // namespace oriel
