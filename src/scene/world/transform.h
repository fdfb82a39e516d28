#pragma once

#include <glm/gtc/quaternion.hpp>
#include <optional>
#include <string_view>

#include "base/transforms.h"

namespace oriel::scene {

/// Normalizes a quaternion (x, y, z, w). Returns nothing unless its length is 1, give or take rounding to one decimal.
std::optional<dvec4> unit_quaternion(const dvec4& quaternion);

/// The same for the quaternion at a place in a file. Throws if `unit_quaternion` refuses it.
dvec4 checked_quaternion(const dvec4& quaternion, std::string_view place);

/// Returns the rotation matrix of a quaternion, or nothing if `unit_quaternion` refuses it.
std::optional<dmat3> rotation_of(const dvec4& quaternion);

/// The quaternion (x, y, z, w) of a rotation.
dvec4 quaternion_of(const dmat3& rotation);

/// The rotation that points -Z along `forward`, which is not zero, with +Y as near to `up` as it can be. Looking
/// straight down, -Z is at the top.
dmat3 rotation_toward(const dvec3& forward, const dvec3& up = {0, 1, 0});

/// The rotation that points -Z and +Y as a transform does, without its scale, shear or mirror; nothing if it has
/// flattened either of them.
std::optional<dmat3> rotation_within(const dmat4& transform);

/// Returns the matrix that scales, then rotates, then translates.
inline dmat4 compose(const dvec3& position, const dmat3& rotation, const dvec3& scale) {
    return {dvec4(rotation[0] * scale.x, 0), dvec4(rotation[1] * scale.y, 0), dvec4(rotation[2] * scale.z, 0),
            dvec4(position, 1)};
}

/// A transform relative to the parent, as a translation, a rotation and a scale.
struct LocalTransform {
    dvec3 position{0};
    dvec4 rotation{0, 0, 0, 1};  // a quaternion (x, y, z, w) of length 1
    dvec3 scale{1};

    bool operator==(const LocalTransform&) const = default;

    dmat4 matrix() const {
        const auto turn = glm::dquat::wxyz(rotation.w, rotation.x, rotation.y, rotation.z);
        return compose(position, glm::mat3_cast(turn), scale);
    }
};

/// The inverse of LocalTransform::matrix. Any shear is lost.
LocalTransform decompose(const dmat4& transform);

}  // namespace oriel::scene
