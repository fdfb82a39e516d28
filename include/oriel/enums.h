#pragma once

namespace oriel::inline v1 {

/// What the indices of a mesh make.
enum class Topology {
    triangles,  ///< Three indices each, counter-clockwise seen from outside.
    lines,      ///< Two indices each.
    points,     ///< One index each.
};

/// What a texture shows outside the coordinates 0 to 1.
enum class Wrap {
    repeat,  ///< Itself again.
    clamp,   ///< Its edge.
    mirror,  ///< Itself, flipped each time.
};

/// How a texture is read between its texels.
enum class Filter {
    nearest,  ///< As squares.
    linear,   ///< Smoothly.
};

/// How a surface joins what lies behind it.
enum class Blending {
    opaque,    ///< It hides it.
    alpha,     ///< It covers it by its alpha.
    additive,  ///< It adds its light, times its alpha, and hides nothing.
};

/// A kind of light.
enum class LightType {
    directional,  ///< From infinitely far, down -Z.
    point,        ///< In all directions.
    spot,         ///< In a cone around -Z.
};

}  // namespace oriel::inline v1
