// Small assets for the tests of live scenes.
#pragma once

#include "support/engine.h"

namespace oriel::test {

/// A square of side 2 * `half` that faces +Z.
inline MeshArrays square(float half = 1) {
    return {.positions = {-half, half, 0, -half, -half, 0, half, -half, 0, half, half, 0},
            .indices = {0, 1, 2, 0, 2, 3},
            .uv0 = {0, 0, 0, 1, 1, 1, 1, 0}};
}

inline Material flat_color(Color color) {
    return Material::create({.base_color = color, .unlit = true});
}

inline Quaternion turn_about_y(double radians) {
    return {0, std::sin(radians / 2), 0, std::cos(radians / 2)};
}

/// Shows x and y from -2 to 2, at 8 pixels a metre.
inline View front_view(const Scene& scene) {
    return {scene, {.position = {0, 0, 10}, .projection = Projection::orthographic, .height = 4}, {32, 32}};
}

inline std::array<float, 3> color_at(const Pictures& pictures, std::uint32_t x, std::uint32_t y) {
    const float* pixel = &pictures.linear.at(std::size_t{y * pictures.size.width + x} * 4);
    return {pixel[0], pixel[1], pixel[2]};
}

}  // namespace oriel::test
