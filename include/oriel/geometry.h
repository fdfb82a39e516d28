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
    double y = 0;  ///< Likewise, y.
    double z = 0;  ///< Likewise, z.
    double w = 1;  ///< The cosine of half the angle.
};

/// Scales, then rotates, then moves.
struct Transform {
    Vec3 position;        ///< In the parent's space.
    Quaternion rotation;  ///< Of length 1.
    Vec3 scale{1, 1, 1};  ///< A negative factor mirrors.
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

/// A half line, or a piece of one.
struct Ray {
    Vec3 origin;                                              ///< Where it starts.
    Vec3 direction{0, 0, -1};                                 ///< Of any length but 0.
    double length = std::numeric_limits<double>::infinity();  ///< In metres.
};

/// A box along the axes.
struct Bounds {
    Vec3 min;  ///< The corner with the least coordinates.
    Vec3 max;  ///< The corner with the greatest.
};

/// The size of a picture.
struct Size {
    /// The most pixels along either side.
    static constexpr std::uint32_t max_side = 16384;

    std::uint32_t width = 0;   ///< In pixels.
    std::uint32_t height = 0;  ///< In pixels.
};

}  // namespace oriel::inline v1
