// What the pixels of a view look at and show.
#pragma once

#include "render/core/views.h"
#include "support/images.h"
#include "support/stage.h"

namespace oriel::test {

/// The same radiance from every direction.
inline Environment even_sky(float radiance) {
    return {make_white_environment(), radiance};
}

inline dvec3 color_of(const ViewPictures& pictures, size_t pixel) {
    return {pictures.linear.at(pixel * 4), pictures.linear.at(pixel * 4 + 1), pictures.linear.at(pixel * 4 + 2)};
}

/// The point that a pixel's centre shows, some way along the view's axis.
inline dvec3 point_of(const ViewProxy& view, size_t pixel, double ahead) {
    const dvec4 edges = edges_of(view);
    const dvec2 place = (dvec2(pixel % view.size.x, pixel / view.size.x) + 0.5) / dvec2(view.size);
    const dvec2 across = glm::mix(dvec2(edges.x, edges.w), dvec2(edges.y, edges.z), place);
    return view.eye + view.world_from_view * dvec3(across * (view.lens.orthographic ? 1 : ahead), -ahead);
}

/// The mean and the largest of some absolute errors. One that is not a number makes the mean so.
struct Errors {
    void add(double error) {
        sum += std::abs(error);
        worst = std::max(worst, std::abs(error));
        ++count;
    }
    void add(const dvec3& error) { add(std::max({std::abs(error.r), std::abs(error.g), std::abs(error.b)})); }
    double mean() const { return sum / double(count); }

    double sum = 0;
    double worst = 0;
    size_t count = 0;
};

inline Errors color_errors(const ViewPictures& one, const ViewPictures& other) {
    Errors errors;
    for (size_t pixel = 0; pixel < one.linear.size() / 4; ++pixel) {
        errors.add(color_of(one, pixel) - color_of(other, pixel));
    }
    return errors;
}

}  // namespace oriel::test
