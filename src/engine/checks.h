// Checking the arguments of the public API, within the ranges that a scene file can hold. Errors begin with `name`.
#pragma once

#include "base/error.h"
#include "engine/internals.h"

namespace oriel::inline v1 {

template <class Number>
Number checked_number(Number value, std::string_view name, double low, double high) {
    if (!(value >= low && value <= high)) fail("{} is {}, but must be from {:g} to {:g}", name, value, low, high);
    return value;
}

inline double checked_number(double value, std::string_view name) {
    return checked_number(value, name, -max_field_magnitude, max_field_magnitude);
}

inline dvec3 checked_vector(const Vec3& vector, std::string_view name) {
    const dvec3 result = to_vector(vector);
    if (!glm::all(glm::lessThanEqual(glm::abs(result), dvec3(max_field_magnitude)))) {
        fail("{} is ({}, {}, {}), but must lie within ±{:g}", name, vector.x, vector.y, vector.z, max_field_magnitude);
    }
    return result;
}

inline vec3 checked_color(const Color& color, std::string_view name, double high) {
    for (const float part : {color.r, color.g, color.b}) checked_number(part, name, 0, high);
    return {color.r, color.g, color.b};
}

inline dvec4 checked_rotation(const Quaternion& rotation) {
    const auto& [x, y, z, w] = rotation;
    const std::optional<dvec4> unit = scene::unit_quaternion({x, y, z, w});
    if (!unit) fail("the rotation is ({}, {}, {}, {}), but must be a quaternion of length 1", x, y, z, w);
    return *unit;
}

inline const scene::FrozenMeshRenderer& mesh_renderer_of(const scene::World& world, uint entity) {
    if (!world[entity].mesh_renderer) fail("{} has no mesh or model; give it one first", world.label(entity));
    return world.mesh_renderer(entity);
}

inline scene::LocalTransform checked_transform(const Transform& transform) {
    return {checked_vector(transform.position, "the position"), checked_rotation(transform.rotation),
            checked_vector(transform.scale, "the scale")};
}

}  // namespace oriel::inline v1
