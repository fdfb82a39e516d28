#pragma once

namespace oriel::inline v1 {

/// The kind of primitive that the indices of a mesh form.
enum class Topology {
    triangles,  ///< Three indices each, counter-clockwise seen from outside.
    lines,      ///< Two indices each.
    points,     ///< One index each.
};

/// What a texture shows outside the coordinates 0 to 1.
enum class Wrap {
    repeat,  ///< The texture tiles.
    clamp,   ///< The texels at its edge extend outward.
    mirror,  ///< The texture tiles, and every second tile is flipped.
};

/// How a texture is read between its texels.
enum class Filter {
    nearest,  ///< The nearest texel is used.
    linear,   ///< Neighbouring texels are interpolated.
};

/// How a surface is combined with what lies behind it.
enum class Blending {
    opaque,    ///< The surface hides what lies behind.
    alpha,     ///< The surface covers what lies behind in proportion to its alpha.
    additive,  ///< The surface adds its light, multiplied by its alpha, and hides nothing.
};

/// A kind of light.
enum class LightType {
    directional,  ///< Shines down -Z from infinitely far away.
    point,        ///< Shines in all directions.
    spot,         ///< Shines in a cone around -Z.
    rectangle,    ///< A glowing rectangle along X and Y, which shines from its -Z side.
};

}  // namespace oriel::inline v1
