#include "proxy/instance_transform.h"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

namespace oriel {

std::optional<InstanceTransform> make_instance_transform(const dmat4& world_from_object) {
    const dmat3 linear(world_from_object);
    const dvec3 position(world_from_object[3]);
    const vec3 high(position);
    InstanceTransform result{.position_low = position - dvec3(high)};
    for (int row = 0; row < 3; ++row) {
        result.rows[row] = vec4(linear[0][row], linear[1][row], linear[2][row], high[row]);
    }

    // A bound on the largest singular value (Gershgorin's), exact unless the transform shears.
    const dmat3 gram = glm::transpose(linear) * linear;
    double largest = 0;
    for (int axis = 0; axis < 3; ++axis) largest = std::max(largest, glm::dot(glm::abs(gram[axis]), dvec3(1)));
    const auto scale = float(std::sqrt(largest));
    if (!std::isfinite(scale + glm::dot(dvec3(high) + linear[0] + linear[1] + linear[2], dvec3(1)))) return {};

    // The determinant of a flattened instance is rounding noise, whose sign means nothing.
    const double volume = glm::determinant(linear);
    const bool mirrors = volume < 0 && volume * volume > 1e-24 * gram[0][0] * gram[1][1] * gram[2][2];
    result.signed_scale = mirrors ? -scale : scale;
    return result;
}

}  // namespace oriel
