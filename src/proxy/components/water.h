// A body of water, as a scene file holds it and as the renderer gets it.
#pragma once

#include <optional>

#include "base/fields.h"

namespace oriel {

enum class WaterShape { rectangle, ellipse };

struct WaterComponent {
    std::optional<dvec2> size;
    WaterShape shape = WaterShape::rectangle;
    std::optional<double> depth;
    vec3 color{0.004f, 0.028f, 0.04f};
    vec3 attenuation_color{0.3f, 0.7f, 0.74f};
    float attenuation_distance = 3;
    float wind_speed = 3;
    float wind_direction = 0;
    std::optional<float> wavelength;
    float wave_scale = 1;
    float choppiness = 1;
    float gusts = 0.6f;
    float foam = 0.5f;
    float foam_depth = 0.25f;
    float caustics = 1;
    float distortion = 1;
    uint seed = 0;
    float flow_speed = 1;

    bool operator==(const WaterComponent&) const = default;

    static Fields fields() {
        using Self = WaterComponent;
        return {field<&Self::size>("size", "The size of a lake around the entity. Default: an endless sea")
                    .positive(1e9)
                    .in("X and Z, metres"),
                field<&Self::shape>("shape", "The outline of a lake").one_of({"rectangle", "ellipse"}),
                field<&Self::depth>("depth",
                                    "How far down the water reaches. Default: half a lake's shorter side or a river's "
                                    "width, or no end for a sea")
                    .positive(1e9)
                    .in("metres"),
                field<&Self::color>("color", "The colour that deep water scatters back, as a base colour").range(0, 1),
                field<&Self::attenuation_color>(
                    "attenuation_color", "The colour that white light has after `attenuation_distance` in the water")
                    .range(0, 1),
                field<&Self::attenuation_distance>(
                    "attenuation_distance",
                    "The distance after which white light has `attenuation_color`. Longer is clearer")
                    .range(1e-6, 1e9)
                    .in("metres"),
                field<&Self::wind_speed>(
                    "wind_speed", "The wind that raises the waves: 0 gives a mirror, 1 a calm lake, and 10 whitecaps")
                    .range(0, 40)
                    .in("metres a second"),
                field<&Self::wind_direction>("wind_direction",
                                             "The direction that the wind blows toward, as an angle about +Y from +X")
                    .range(-360, 360)
                    .in("degrees"),
                field<&Self::wavelength>("wavelength",
                                         "The length of the tallest waves. Default: it follows the wind and the size")
                    .range(0.05, 2000)
                    .in("metres"),
                field<&Self::wave_scale>("wave_scale", "Multiplies the heights of the waves").range(0, 2),
                field<&Self::choppiness>("choppiness", "Sharpens crests and flattens troughs").range(0, 2),
                field<&Self::gusts>("gusts", "How much the ripples gather in drifting patches").range(0, 1),
                field<&Self::foam>("foam", "The amount of foam at shores and on breaking crests").range(0, 1),
                field<&Self::foam_depth>("foam_depth", "Water that is shallower than this has the foam of a shore")
                    .positive(1e3)
                    .in("metres"),
                field<&Self::caustics>("caustics", "How strongly the waves focus the sun on the bed").range(0, 1),
                field<&Self::distortion>("distortion", "How much the picture wavers under water").range(0, 10),
                field<&Self::seed>("seed", "Picks the random waves"),
                field<&Self::flow_speed>("flow_speed", "How fast a river flows along its entity's `spline`")
                    .range(-100, 100)
                    .in("metres a second")};
    }
};

}  // namespace oriel
