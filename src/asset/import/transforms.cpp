#include "asset/import/transforms.h"

#include <glm/gtc/quaternion.hpp>

namespace oriel {

bool fits_floats(const dmat4& matrix) {
    const dvec4 largest(std::numeric_limits<float>::max());
    for (int column = 0; column < 4; ++column) {
        if (!glm::all(glm::lessThanEqual(glm::abs(matrix[column]), largest))) return false;
    }
    return true;
}

NodeTrs decompose_trs(const dmat4& matrix) {
    dmat3 axes(matrix);
    NodeTrs trs{.translation = matrix[3], .scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])}};
    if (glm::determinant(axes) == 0) return trs;
    if (glm::determinant(axes) < 0) trs.scale.x *= -1;
    for (int axis = 0; axis < 3; ++axis) axes[axis] /= trs.scale[axis];
    const glm::dquat turn = glm::normalize(glm::quat_cast(axes));
    trs.rotation = {turn.x, turn.y, turn.z, turn.w};
    return trs;
}

}  // namespace oriel
