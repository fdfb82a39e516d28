// The settings of how light gets from its sources to the camera.
#pragma once

#include "base/fields.h"

namespace oriel {

enum class LightingMode { automatic, paths, direct };

struct LightingSettings {
    LightingMode mode = LightingMode::automatic;
    bool denoise = true;
    uint max_bounces = 64;
    uint seed = 0;

    /// True if a picture with this many samples a pixel is path traced.
    bool traces_paths(uint samples) const {
        return mode == LightingMode::automatic ? samples > 1 : mode == LightingMode::paths;
    }

    bool operator==(const LightingSettings&) const = default;
    static Fields fields() {
        using Self = LightingSettings;
        return {field<&Self::mode>("mode",
                                   "paths traces light through all its bounces. direct has no bounce, and is the "
                                   "cheapest. auto is paths in a still of more than one sample, and otherwise direct")
                    .one_of({"auto", "paths", "direct"}),
                field<&Self::denoise>("denoise",
                                      "With paths: filter out the noise. Without this, the picture converges to the "
                                      "true light as its samples grow"),
                field<&Self::max_bounces>("max_bounces",
                                          "With paths: how often a path may be reflected or refracted. Paths "
                                          "that have grown dim end sooner")
                    .range(1, 1024),
                field<&Self::seed>("seed", "With paths: chooses the random numbers").range(0, 4294967295.0)};
    }
};

}  // namespace oriel
