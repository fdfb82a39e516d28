// Measuring what overlays leave in a picture.
#pragma once

#include <numbers>

#include "post/board.h"

namespace oriel::test {

struct Ink {
    double area = 0;  // in pixels of full light
    double x = 0;     // its centre
    double y = 0;
    double left = 1e9;  // the bounds of the pixels that are more than half lit
    double top = 1e9;
    double right = -1e9;
    double bottom = -1e9;
};

inline Ink ink_of(const Pictures& pictures, std::size_t channel = 1) {
    Ink ink;
    for (std::size_t y = 0; y < pictures.size.height; ++y) {
        for (std::size_t x = 0; x < pictures.size.width; ++x) {
            const double light = from_srgb(shown(pictures, x, y, channel) / 255.0);
            ink.area += light;
            ink.x += light * (double(x) + 0.5);
            ink.y += light * (double(y) + 0.5);
            if (light <= 0.5) continue;
            ink.left = std::min(ink.left, double(x));
            ink.top = std::min(ink.top, double(y));
            ink.right = std::max(ink.right, double(x) + 1);
            ink.bottom = std::max(ink.bottom, double(y) + 1);
        }
    }
    ink.x /= ink.area;
    ink.y /= ink.area;
    return ink;
}

/// An entity at a pixel of a board.
inline Entity at(Board& board, double x, double y, double z = 0) {
    return board.view.scene.create().set_position({x, -y, z});
}

/// A perspective camera at `eye` that looks down -Z, with 50 pixels for a metre one metre ahead.
inline Board in_perspective(const Vec3& eye = {}) {
    Board board({100, 100});
    board.view.camera = {.position = eye, .vertical_fov_radians = std::numbers::pi / 2};
    return board;
}

}  // namespace oriel::test
