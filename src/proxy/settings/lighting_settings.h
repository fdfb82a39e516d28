// The settings of how light gets from its sources to the camera.
#pragma once

#include "base/fields.h"

namespace oriel {

enum class LightingMode { automatic, paths, cached, direct };

struct LightingSettings {
    LightingMode mode = LightingMode::automatic;
    bool denoise = true;
    uint max_bounces = 64;
    uint seed = 0;
    uint probe_samples = 0;
    float probe_spacing = 0;

    /// True if a picture with this many samples a pixel is path traced.
    bool traces_paths(uint samples) const {
        return mode == LightingMode::automatic ? samples > 1 : mode == LightingMode::paths;
    }

    /// True if such a picture takes its bounced light from the irradiance cache.
    bool caches_light(uint samples) const { return mode != LightingMode::direct && !traces_paths(samples); }

    bool operator==(const LightingSettings&) const = default;
    static Fields fields() {
        using Self = LightingSettings;
        return {
            field<&Self::mode>("mode",
                               "paths traces light through all its bounces. cached takes bounced light from a "
                               "cache of probes, in real time. direct has no bounce, and is the cheapest. auto is "
                               "paths in a still of more than one sample, and otherwise cached")
                .one_of({"auto", "paths", "cached", "direct"}),
            field<&Self::denoise>("denoise",
                                  "With paths: filter out the noise. Without this, the picture converges to the "
                                  "true light as its samples grow"),
            field<&Self::max_bounces>("max_bounces",
                                      "With paths or cached: how often a path may be reflected or refracted. Paths "
                                      "that have grown dim end sooner")
                .range(1, 1024),
            field<&Self::seed>("seed", "With paths or cached: chooses the random numbers").range(0, 4294967295.0),
            field<&Self::probe_samples>("probe_samples",
                                        "With cached: the paths that fill each probe. It is rounded up to a power "
                                        "of two, and to at least 16. 0 is 1,024, but in Worlds that differ from each "
                                        "other 256, or 16 in the open")
                .range(0, 1024),
            field<&Self::probe_spacing>("probe_spacing",
                                        "With cached: about how far apart the probes look. 0 is a 30th of the "
                                        "picture's side, and in small pictures up to a ninth")
                .range(0, 1024)
                .in("pixels")};
    }
};

}  // namespace oriel
