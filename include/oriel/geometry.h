#pragma once

#include <array>
#include <cstdint>
#include <limits>

namespace oriel::inline v1 {

/// A point or a direction. Doubles keep millimetres at the scale of a planet.
struct Vec3 {
    double x = 0;  ///< To the right.
    double y = 0;  ///< Up.
    double z = 0;  ///< Toward the viewer.
};

/// A rotation, as a quaternion of length 1. The default is no rotation.
struct Quaternion {
    double x = 0;  ///< The axis's x, times the sine of half the angle.
    double y = 0;  ///< The axis's y, times the sine of half the angle.
    double z = 0;  ///< The axis's z, times the sine of half the angle.
    double w = 1;  ///< The cosine of half the angle.
};

/// A transform that scales, then rotates, then translates.
struct Transform {
    Vec3 position;        ///< The translation, in the parent's space.
    Quaternion rotation;  ///< A unit quaternion.
    Vec3 scale{1, 1, 1};  ///< The scale along each axis. A negative factor mirrors.
};

/// A 4x4 transform, column by column: the position is elements 12 to 14.
using Matrix = std::array<double, 16>;

/// A colour in linear light.
struct Color {
    float r = 1;  ///< Red.
    float g = 1;  ///< Green.
    float b = 1;  ///< Blue.
    float a = 1;  ///< Opacity; ignored where it has no meaning.
};

/// A ray, or a line segment if its length is finite.
struct Ray {
    Vec3 origin;                                              ///< Where the ray starts.
    Vec3 direction{0, 0, -1};                                 ///< Any vector but zero; it need not be normalized.
    double length = std::numeric_limits<double>::infinity();  ///< How far the ray reaches, in metres.
};

/// An axis-aligned box.
struct Bounds {
    Vec3 min;  ///< The corner with the least coordinates.
    Vec3 max;  ///< The corner with the greatest coordinates.
};

/// The size of a picture.
struct Size {
    /// The most pixels along either side.
    static constexpr std::uint32_t max_side = 16384;

    std::uint32_t width = 0;   ///< In pixels.
    std::uint32_t height = 0;  ///< In pixels.
};

}  // namespace oriel::inline v1
