// What lies between the eye and the surfaces: the atmosphere, clouds and fog.
#pragma once

#include "base/fields.h"

namespace oriel {

struct AtmosphereSettings {
    bool enabled = false;
    float air = 1;
    float haze = 1;
    float haze_anisotropy = 0.8f;
    float ozone = 1;
    vec3 ground_color{0.2f};
    double altitude = 0;
    float sun_size = 0.53f;
    float aerial_perspective = 1;

    bool operator==(const AtmosphereSettings&) const = default;

    static Fields fields() {
        using Self = AtmosphereSettings;
        return {
            field<&Self::enabled>("enabled", "Replace the environment by the sky that the sun makes"),
            field<&Self::air>("air", "The density of the gas that makes the sky blue; 1 is the Earth's").range(0, 10),
            field<&Self::haze>("haze", "The density of dust and droplets; 1 is a very clear day").range(0, 100),
            field<&Self::haze_anisotropy>("haze_anisotropy", "How closely the haze's glow gathers around the sun")
                .range(0, 0.95),
            field<&Self::ozone>("ozone", "The density of ozone, which keeps the sky blue at twilight; 1 is the Earth's")
                .range(0, 10),
            field<&Self::ground_color>("ground_color", "The colour of the planet below the horizon")
                .range(0, 1)
                .in("linear RGB"),
            field<&Self::altitude>("altitude", "The height of y = 0 above sea level").in("metres"),
            field<&Self::sun_size>("sun_size", "The width of the sun's disc; 0 hides it").range(0, 20).in("degrees"),
            field<&Self::aerial_perspective>(
                "aerial_perspective",
                "Multiplies the density of the air between the camera and a surface; 0 turns aerial perspective off")
                .range(0, 1000)};
    }
};

struct CloudSettings {
    bool enabled = false;
    float coverage = 0.4f;
    float height = 1500;
    float thickness = 1500;
    float size = 3000;
    float density = 0.03f;
    vec2 wind{10, 0};
    uint seed = 0;
    float shadows = 1;
    uint steps = 96;

    bool operator==(const CloudSettings&) const = default;

    static Fields fields() {
        using Self = CloudSettings;
        return {field<&Self::enabled>("enabled", "Draw a layer of clouds"),
                field<&Self::coverage>("coverage", "About what share of the ground the clouds cover").range(0, 1),
                field<&Self::height>("height", "The y of the clouds' base").range(-1e7, 1e7).in("metres"),
                field<&Self::thickness>("thickness", "The height of the tallest cloud above the clouds' base")
                    .range(1, 2e4)
                    .in("metres"),
                field<&Self::size>("size", "The usual distance from one cloud to the next").range(1, 1e5).in("metres"),
                field<&Self::density>("density", "The extinction coefficient in the core of a cloud")
                    .range(0, 10)
                    .in("1/m"),
                field<&Self::wind>("wind", "The speed of the clouds along X and Z").range(-1e4, 1e4).in("m/s"),
                field<&Self::seed>("seed", "Each seed gives another pattern of clouds"),
                field<&Self::shadows>("shadows", "The strength of the clouds' shadows; 0 turns them off").range(0, 1),
                field<&Self::steps>("steps",
                                    "The most steps that a ray takes through the clouds; fewer are faster and grainier")
                    .range(8, 512)};
    }
};

struct FogSettings {
    bool enabled = true;
    float density = 0;
    double height = 0;
    float falloff = 0;
    vec3 color{0.9f};
    float anisotropy = 0.5f;
    float ambient = 1;
    float patchiness = 0;
    float patch_size = 50;
    vec2 wind{1, 0};
    float distance = 0;

    bool operator==(const FogSettings&) const = default;

    static Fields fields() {
        using Self = FogSettings;
        return {
            field<&Self::enabled>("enabled", "Draw height fog, if it has a density, and entities' fog volumes"),
            field<&Self::density>("density", "The extinction coefficient of height fog; 0 is no fog")
                .range(0, 1000)
                .in("1/m"),
            field<&Self::height>("height", "The y up to which height fog has its full density").in("metres"),
            field<&Self::falloff>("falloff",
                                  "The rise above `height` in which the fog thins to 1/e; with 0 it never thins")
                .range(0, 1e6)
                .in("metres"),
            field<&Self::color>("color",
                                "The fog's albedo: the share of the light that it scatters rather than absorbs")
                .range(0, 1)
                .in("linear RGB"),
            field<&Self::anisotropy>("anisotropy", "How closely the glow of all fog gathers around lights")
                .range(-0.95, 0.95),
            field<&Self::ambient>("ambient", "Multiplies the sky's light on all fog; lower it indoors").range(0, 100),
            field<&Self::patchiness>("patchiness", "How uneven all fog is").range(0, 1),
            field<&Self::patch_size>("patch_size", "The width of a patch of uneven fog").range(0.01, 1e5).in("metres"),
            field<&Self::wind>("wind", "The speed of the patches along X and Z").range(-1e4, 1e4).in("m/s"),
            field<&Self::distance>("distance",
                                   "How far from the camera fog volumes, lamps and shadows affect the fog; 0 chooses "
                                   "this from the fog itself")
                .range(0, 1e6)
                .in("metres")};
    }
};

enum class FogShape { box, ellipsoid };

struct FogVolume {
    FogShape shape = FogShape::box;
    vec3 size{1};
    float density = 0.5f;
    vec3 color{0.9f};
    vec3 emission{0};
    float softness = 0.5f;

    bool operator==(const FogVolume&) const = default;

    static Fields fields() {
        using Self = FogVolume;
        return {field<&Self::shape>("shape", "Centred on the origin").one_of({"box", "ellipsoid"}),
                field<&Self::size>("size", "Its extent, before the entity's scale").positive(1e9).in("metres"),
                field<&Self::density>("density", "The share of light that it stops").range(0, 1000).in("1/m"),
                field<&Self::color>("color",
                                    "The fog's albedo: the share of the light that it scatters rather than absorbs")
                    .range(0, 1)
                    .in("linear RGB"),
                field<&Self::emission>("emission", "Its glow where it is too thick to see through")
                    .range(0, 1e9)
                    .in("linear RGB, nits"),
                field<&Self::softness>("softness", "The share of the way to its centre over which it fades in")
                    .range(0, 1)};
    }
};

}  // namespace oriel
