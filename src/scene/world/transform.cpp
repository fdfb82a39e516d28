#include "scene/world/transform.h"

#include "base/error.h"

namespace oriel::scene {

std::optional<dvec4> unit_quaternion(const dvec4& quaternion) {
    constexpr double tolerance = 0.1;
    constexpr double rounding = 1e-15;  // so that saving and loading a rotation changes no bit
    const double length = glm::length(quaternion);
    if (!(std::abs(length - 1) <= tolerance)) return std::nullopt;
    return std::abs(length - 1) <= rounding ? quaternion : quaternion / length;
}

dvec4 checked_quaternion(const dvec4& quaternion, std::string_view place) {
    const std::optional<dvec4> unit = unit_quaternion(quaternion);
    if (!unit) fail("{} must be a quaternion [x, y, z, w] of length 1", place);
    return *unit;
}

std::optional<dmat3> rotation_of(const dvec4& quaternion) {
    const std::optional<dvec4> unit = unit_quaternion(quaternion);
    if (!unit) return std::nullopt;
    return dmat3(LocalTransform{.rotation = *unit}.matrix());
}

dvec4 quaternion_of(const dmat3& rotation) {
    const glm::dquat quaternion = glm::quat_cast(rotation);
    return {quaternion.x, quaternion.y, quaternion.z, quaternion.w};
}

dmat3 rotation_toward(const dvec3& forward, const dvec3& up) {
    constexpr double parallel = 1e-9;
    const dvec3 back = -glm::normalize(forward);
    dvec3 right = glm::cross(up, back);
    if (glm::length(right) <= parallel * glm::length(up)) {
        const dvec3 axis = std::abs(back.x) < 0.9 ? dvec3(1, 0, 0) : dvec3(0, 1, 0);
        right = axis - back * glm::dot(axis, back);
    }
    right = glm::normalize(right);
    return {right, glm::cross(back, right), back};
}

std::optional<dmat3> rotation_within(const dmat4& transform) {
    const dvec3 up(transform[1]);
    const dvec3 back(transform[2]);
    if (!(glm::length(glm::cross(up, back)) > 0)) return std::nullopt;
    return rotation_toward(-back, up);
}

LocalTransform decompose(const dmat4& transform) {
    const dmat3 linear(transform);
    const dmat3 rotation = rotation_within(transform).value_or(dmat3(1));
    const auto scale = [&](int axis) { return glm::dot(linear[axis], rotation[axis]); };
    return {dvec3(transform[3]), quaternion_of(rotation), {scale(0), scale(1), scale(2)}};
}

}  // namespace oriel::scene
