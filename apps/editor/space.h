// The public interface's plain vectors as GLM's, and back.
#pragma once

#include <oriel/oriel.h>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace oriel::editor {

using glm::dmat3;
using glm::dmat4;
using glm::dquat;
using glm::dvec2;
using glm::dvec3;
using glm::dvec4;

constexpr double pi = std::numbers::pi;

inline dvec3 to_glm(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}
inline dquat to_glm(const Quaternion& turn) {
    return dquat::wxyz(turn.w, turn.x, turn.y, turn.z);
}
inline dmat4 to_glm(const Matrix& matrix) {
    return glm::make_mat4(matrix.data());
}
inline Vec3 plain(const dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}
inline Quaternion plain(const dquat& turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

inline dvec3 center_of(const Bounds& bounds) {
    return (to_glm(bounds.min) + to_glm(bounds.max)) / 2.0;
}
inline dvec3 size_of(const Bounds& bounds) {
    return to_glm(bounds.max) - to_glm(bounds.min);
}
/// One of a box's eight corners.
inline dvec3 corner_of(const Bounds& bounds, int index) {
    return glm::mix(to_glm(bounds.min), to_glm(bounds.max), glm::bvec3(index & 1, index & 2, index & 4));
}
/// Grows bounds until they hold a point.
inline void enclose(std::optional<Bounds>& bounds, const dvec3& point) {
    if (!bounds) bounds = {plain(point), plain(point)};
    bounds = {plain(glm::min(to_glm(bounds->min), point)), plain(glm::max(to_glm(bounds->max), point))};
}

/// Rounds a length or a point to a tenth of a millimetre, and never to minus zero.
template <class Metres>
Metres tidy(const Metres& metres) {
    return glm::round(metres * 1e4) / 1e4 + 0.0;
}

/// The nearest multiple of `step`, or the value itself if that is 0.
inline double snapped(double value, double step) {
    return step > 0 ? std::round(value / step) * step : value;
}

inline Transform transform_of(const dmat4& matrix) {
    Matrix numbers;
    std::copy_n(glm::value_ptr(matrix), numbers.size(), numbers.begin());
    return to_transform(numbers);
}

/// The space that an entity's transform is relative to: its parent's, or that of the node that it is attached to.
inline dmat4 world_from_parent(const Entity& entity) {
    const std::optional<Entity> parent = entity.parent();
    if (!parent) return dmat4(1);
    const std::optional<std::string> node = entity.attachment();
    const bool follows_node = node && parent->model() && std::ranges::count(parent->model()->node_names(), *node) > 0;
    return to_glm(follows_node ? parent->node_matrix(*node) : parent->world_matrix());
}

/// The transform from the world to an entity's parent. Throws if a scale of 0 leaves it without an inverse.
inline dmat4 parent_from_world(const Entity& entity) {
    const dmat4 matrix = world_from_parent(entity);
    if (glm::determinant(matrix) == 0) throw Error("the parent of \"" + entity.name() + "\" has a scale of 0");
    return glm::inverse(matrix);
}

}  // namespace oriel::editor
