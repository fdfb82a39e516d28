// The values of a light that keys can change.
#pragma once

#include <algorithm>
#include <numbers>

#include "asset/model/model.h"

namespace oriel::scene {

constexpr uint light_property_count = uint(NodeProperty::light_outer_cone) - uint(NodeProperty::light_color) + 1;

/// The first of a property's `property_width` numbers.
inline float* values_of(LightData& light, NodeProperty property) {
    switch (property) {
        case NodeProperty::light_intensity:
            return &light.intensity;
        case NodeProperty::light_range:
            return &light.range;
        case NodeProperty::light_inner_cone:
            return &light.inner_cone_radians;
        case NodeProperty::light_outer_cone:
            return &light.outer_cone_radians;
        default:
            return &light.color.x;
    }
}

/// Keys may lie out of range, and a cubic curve overshoots its keys.
inline void clamp_to_valid(LightData& light) {
    light.color = glm::clamp(light.color, 0.0f, 1.0f);
    light.intensity = std::clamp(light.intensity, 0.0f, 1e12f);
    light.range = std::clamp(light.range, 0.0f, 1e9f);
    light.outer_cone_radians = std::clamp(light.outer_cone_radians, 1e-6f, std::numbers::pi_v<float> / 2);
    light.inner_cone_radians = std::clamp(light.inner_cone_radians, 0.0f, light.outer_cone_radians);
}

}  // namespace oriel::scene
