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

inline Transform transform_of(const dmat4& matrix) {
    Matrix numbers;
    std::copy_n(glm::value_ptr(matrix), numbers.size(), numbers.begin());
    return to_transform(numbers);
}

inline dmat4 world_from_parent(const Entity& entity) {
    const std::optional<Entity> parent = entity.parent();
    return parent ? to_glm(parent->world_matrix()) : dmat4(1);
}

/// The transform from the world to an entity's parent. Throws if a scale of 0 leaves it without an inverse.
inline dmat4 parent_from_world(const Entity& entity) {
    const dmat4 matrix = world_from_parent(entity);
    if (glm::determinant(matrix) == 0) throw Error("the parent of \"" + entity.name() + "\" has a scale of 0");
    return glm::inverse(matrix);
}

}  // namespace oriel::editor
