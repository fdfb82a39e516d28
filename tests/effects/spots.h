// Measuring where particles are, and how many, from the light in a picture.
#pragma once

#include <numbers>

#include "effects/fixtures.h"

namespace oriel::test::particles {

constexpr std::uint32_t side = 128;
constexpr double pixels_per_metre = 16;

/// An emitter with these keys.
inline std::string emitter(const std::string& keys, const std::string& position = "0, 0, 0") {
    return R"({"position": [)" + position + R"(], "particles": {)" + keys + "}}";
}

inline const Camera front = parallel({0, 0, 20}, {0, 0, 0}, side / pixels_per_metre);

inline Pictures from_front(const Scene& scene) {
    return draw({scene, front, {side, side}});
}

/// Of the red light in a picture from the front.
struct Spot {
    double area = 0;  // square metres, at one nit
    double x = 0;
    double y = 0;
    double squared_radius = 0;  // the mean, from the middle of the picture
};

inline Spot spot_in(const Pictures& pictures) {
    Spot spot;
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            const double area = linear_at(pictures, column, row)[0] / (pixels_per_metre * pixels_per_metre);
            const double x = (double(column) + 0.5 - side / 2.0) / pixels_per_metre;
            const double y = (side / 2.0 - double(row) - 0.5) / pixels_per_metre;
            spot = {spot.area + area, spot.x + area * x, spot.y + area * y,
                    spot.squared_radius + area * (x * x + y * y)};
        }
    }
    return {spot.area, spot.x / spot.area, spot.y / spot.area, spot.squared_radius / spot.area};
}

inline const std::string specks = R"("blending": "additive", "softness": 0, "size": [0.01, 0.01], )";
constexpr double speck_area = std::numbers::pi * 0.005 * 0.005;

}  // namespace oriel::test::particles
