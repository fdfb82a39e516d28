#include "base/transforms.h"

#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

namespace oriel {
namespace {

double frobenius_norm(const dmat3& matrix) {
    return glm::length(dvec3(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])));
}

/// A rotation about the same axis, by a multiple of the angle.
dmat3 share_of_turn(const dmat3& turn, double share) {
    const dvec3 sine = dvec3(turn[1].z - turn[2].y, turn[2].x - turn[0].z, turn[0].y - turn[1].x) / 2.0;
    if (sine == dvec3(0)) return {1};
    const double angle = std::atan2(glm::length(sine), (turn[0].x + turn[1].y + turn[2].z - 1) / 2);
    return {glm::rotate(dmat4(1), angle * share, sine)};
}

}  // namespace

// Newton's iteration with Frobenius scaling (Higham 1986). The cofactors stand in for the inverse transpose, so that a
// flattened axis is filled in.
dmat3 nearest_rotation(dmat3 linear) {
    if (glm::determinant(linear) < 0) linear[0] = -linear[0];
    for (int step = 0; step < 8; ++step) {
        const dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                              glm::cross(linear[0], linear[1]));
        if (!std::isnormal(frobenius_norm(cofactors))) return {1};
        linear = linear / frobenius_norm(linear) + cofactors / frobenius_norm(cofactors);
    }
    return linear * (std::sqrt(3.0) / frobenius_norm(linear));
}

dmat4 transform_at(const dmat4& earlier, const dmat4& present, double moment) {
    if (moment == 0) return earlier;
    if (moment == 1 || earlier == present) return present;
    const dmat3 before(earlier);
    dmat3 linear(present);
    // What has been shown, hidden or mirrored has no way between its two shapes.
    if (before != linear && before != dmat3(0) && linear != dmat3(0) &&
        glm::determinant(before) * glm::determinant(linear) >= 0) {
        const dmat3 turn = nearest_rotation(linear) * glm::transpose(nearest_rotation(before));
        linear = share_of_turn(turn, moment - 1) * (linear + (linear - turn * before) * (moment - 1));
    }
    dmat4 result(linear);
    result[3] = present[3] + (present[3] - earlier[3]) * (moment - 1);
    return result;
}

}  // namespace oriel
