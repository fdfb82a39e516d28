// The settings of shadow maps.
#pragma once

#include "base/fields.h"

namespace oriel {

enum class ShadowFit { view, scene };

struct ShadowSettings {
    bool enabled = true;
    uint resolution = 2048;
    double distance = 0;
    uint max_lights = 32;
    ShadowFit fit = ShadowFit::view;
    uint scene_resolution = 1024;

    bool operator==(const ShadowSettings&) const = default;

    static Fields fields() {
        using Self = ShadowSettings;
        return {field<&Self::enabled>("enabled", "Let geometry block the lights that cast shadows"),
                field<&Self::resolution>("resolution",
                                         "The side of a sun's cascades in a view of 1920x1080 or more; smaller views "
                                         "and other lights follow it")
                    .range(64, 8192)
                    .in("texels"),
                field<&Self::distance>("distance",
                                       "How far ahead a sun's shadows end, or with a map of the scene, how far from "
                                       "its origin; 0 follows what there is")
                    .range(0, 1e12)
                    .in("metres"),
                field<&Self::max_lights>("max_lights",
                                         "The most point and spot lights with shadows in a view; the largest on "
                                         "screen get them")
                    .range(0, 4096),
                field<&Self::fit>(
                    "fit", "A sun has cascades in each view, or one map of each scene, which all its views share")
                    .one_of({"view", "scene"}),
                field<&Self::scene_resolution>("scene_resolution", "The side of a sun's map of a scene")
                    .range(64, 16384)
                    .in("texels")};
    }
};

}  // namespace oriel
