// Generating the heights of mountains from noise.
#pragma once

#include "asset/terrain/heightmap.h"

namespace oriel {

struct ReliefSettings {
    uint resolution = 1025;
    uint seed = 0;
    float feature_size = 1500;
    uint octaves = 8;
    float ridges = 0.6f;
    float erosion = 0.6f;
    float valley_width = 0;
    float valley_slope_width = 600;
    float valley_meander = 150;
    float valley_length = 0;

    bool operator==(const ReliefSettings&) const = default;

    static Fields fields() {
        using Self = ReliefSettings;
        return {
            field<&Self::resolution>("resolution", "The number of heights along the longer side")
                .range(2, max_heightmap_side),
            field<&Self::seed>("seed", "Each seed gives another landscape"),
            field<&Self::feature_size>("feature_size", "The typical distance between mountains")
                .range(1e-3, 1e9)
                .in("metres"),
            field<&Self::octaves>("octaves", "The number of ever finer layers of detail").range(1, 16),
            field<&Self::ridges>("ridges", "The sharpness of the crests: 0 gives round hills, and 1 sharp ridges")
                .range(0, 1),
            field<&Self::erosion>("erosion", "The depth of the gullies that run down the slopes").range(0, 2),
            field<&Self::valley_width>(
                "valley_width",
                "The width of the floor of a valley that runs along Z through the middle; 0 is no valley")
                .range(0, 1e9)
                .in("metres"),
            field<&Self::valley_slope_width>(
                "valley_slope_width",
                "The distance from the valley's floor to where the mountains reach their full height")
                .range(1e-3, 1e9)
                .in("metres"),
            field<&Self::valley_meander>("valley_meander", "How far the valley winds to each side")
                .range(0, 1e9)
                .in("metres"),
            field<&Self::valley_length>(
                "valley_length", "The length of the valley's floor, which mountains close at both ends; 0 is endless")
                .range(0, 1e9)
                .in("metres")};
    }
};

/// Generates heights, in arbitrary units, for a terrain of `size` metres.
Heights make_relief(const ReliefSettings& settings, const dvec2& size, const HeightStorage& storage);

}  // namespace oriel
