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
            field<&Self::resolution>("resolution", "Samples along the longer side").range(2, max_heightmap_side),
            field<&Self::seed>("seed", "Picks one landscape"),
            field<&Self::feature_size>("feature_size", "From one mountain to the next").range(1e-3, 1e9).in("metres"),
            field<&Self::octaves>("octaves", "Ever finer layers of detail").range(1, 16),
            field<&Self::ridges>("ridges", "0 for round hills, 1 for sharp crests").range(0, 1),
            field<&Self::erosion>("erosion", "The depth of the gullies that run down the slopes").range(0, 2),
            field<&Self::valley_width>("valley_width", "The floor of a valley along Z, through the middle; 0 is none")
                .range(0, 1e9)
                .in("metres"),
            field<&Self::valley_slope_width>("valley_slope_width",
                                             "From that floor to where the mountains have their height")
                .range(1e-3, 1e9)
                .in("metres"),
            field<&Self::valley_meander>("valley_meander", "How far it winds to each side").range(0, 1e9).in("metres"),
            field<&Self::valley_length>("valley_length",
                                        "Of its floor, which mountains then close at both ends; 0 is endless")
                .range(0, 1e9)
                .in("metres")};
    }
};

/// Generates heights, in arbitrary units, for a terrain of `size` metres.
Grid<float> make_relief(const ReliefSettings& settings, const dvec2& size);

}  // namespace oriel
