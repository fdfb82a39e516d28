// Flat things that face a camera, and the colours of a linear picture.
#pragma once

#include "support/images.h"
#include "support/stage.h"

namespace oriel::test {

inline const std::shared_ptr<const ImageData> white_sky = make_white_environment();

/// Turns a plane of `make_plane` to face +Z, with v growing downward.
inline dmat4 upright(const dvec3& position = dvec3(0), const dvec3& scale = dvec3(1)) {
    return placed(position, scale) * placed(dvec3(0), dvec3(1), std::numbers::pi / 2, {1, 0, 0});
}

/// Looks down -Z at a square of `height` metres around the Z axis, from z = 10 to -10.
inline ViewProxy head_on(uint side, double height = 1) {
    return {
        .size = uvec2(side), .eye = {0, 0, 10}, .lens = {.orthographic = true, .height = height, .near = 0, .far = 20}};
}

inline dvec4 rgba_at(const ViewPictures& pictures, size_t pixel) {
    const float* first = &pictures.linear.at(pixel * 4);
    return {first[0], first[1], first[2], first[3]};
}

inline dvec3 rgb_at(const ViewPictures& pictures, size_t pixel) {
    return rgba_at(pictures, pixel);
}

template <int size>
double largest_difference(const glm::vec<size, double>& one, const glm::vec<size, double>& other) {
    double largest = 0;
    for (int i = 0; i < size; ++i) {
        if (!(std::abs(one[i] - other[i]) <= largest)) largest = std::abs(one[i] - other[i]);
    }
    return largest;
}

}  // namespace oriel::test
