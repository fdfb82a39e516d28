// A stage under a sun.
#pragma once

#include <glm/trigonometric.hpp>

#include "support/pixels.h"
#include "support/shade.h"

namespace oriel::test {

/// Degrees above the horizon, and from +X toward +Z.
inline dvec3 bearing(double elevation, double azimuth = 0) {
    const dvec2 angles = glm::radians(dvec2(elevation, azimuth));
    return {std::cos(angles.x) * std::cos(angles.y), std::sin(angles.x), std::cos(angles.x) * std::sin(angles.y)};
}

class Outdoors : public DarkStage {
public:
    using DarkStage::DarkStage;

    void set_sun(const dvec3& to_sun, float lux = 1, WorldId world = {}) {
        light(0, {.type = LightType::directional, .intensity = lux}, shining(to_sun, dvec3(0)), world);
    }

    /// What one ray sees.
    dvec3 see(const dvec3& eye, const dvec3& direction, WorldId world = {}) {
        const Lens narrow{.vertical_fov_radians = 1e-4};
        return color_of(draw(looking(eye, eye + direction, {1, 1}, world, narrow), {Output::linear}), 0);
    }

    bool ran(std::string_view prefix) const {
        return std::ranges::any_of(report.passes,
                                   [&](const PassTiming& pass) { return pass.name.starts_with(prefix); });
    }
};

inline double relative_error(const dvec3& value, const dvec3& truth) {
    const dvec3 errors = glm::abs(value / truth - 1.0);
    return std::max({errors.r, errors.g, errors.b});
}

}  // namespace oriel::test
