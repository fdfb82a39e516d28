#pragma once

#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>
#include <limits>

namespace oriel {

// GLSL's names, so that one header can describe a struct to both compilers.
using uint = std::uint32_t;
using vec2 = glm::vec2;
using vec3 = glm::vec3;
using vec4 = glm::vec4;
using ivec2 = glm::ivec2;
using ivec3 = glm::ivec3;
using uvec2 = glm::uvec2;
using uvec3 = glm::uvec3;
using uvec4 = glm::uvec4;
using dvec2 = glm::dvec2;
using dvec3 = glm::dvec3;
using dvec4 = glm::dvec4;
using mat3 = glm::mat3;
using mat3x2 = glm::mat3x2;
using mat4 = glm::mat4;
using dmat3 = glm::dmat3;
using dmat4 = glm::dmat4;

constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
constexpr T divide_up(T value, T divisor) {
    return (value + divisor - T(1)) / divisor;
}

/// An axis-aligned box; empty until something is added.
struct Box {
    dvec3 min{infinity};
    dvec3 max{-infinity};

    bool operator==(const Box&) const = default;
    bool empty() const { return min.x > max.x; }
    dvec3 center() const { return (min + max) * 0.5; }
    dvec3 half_size() const { return (max - min) * 0.5; }
    void add(const dvec3& point) { add(Box{point, point}); }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
};

/// Returns the axis-aligned box around `box` after an affine transform.
inline Box transformed(const Box& box, const dmat4& transform) {
    if (box.empty()) return box;
    const dvec3 center(transform * dvec4(box.center(), 1));
    dvec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(dvec3(transform[axis])) * box.half_size()[axis];
    return {center - reach, center + reach};
}

}  // namespace oriel
