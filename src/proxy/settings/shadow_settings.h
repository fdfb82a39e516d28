// The settings of shadows.
#pragma once

#include "base/fields.h"

namespace oriel {

enum class ShadowMethod { automatic, maps, rays };
enum class ShadowFit { view, scene };

struct ShadowSettings {
    bool enabled = true;
    ShadowMethod method = ShadowMethod::automatic;
    uint resolution = 2048;
    double distance = 0;
    uint max_lights = 32;
    ShadowFit fit = ShadowFit::view;
    uint scene_resolution = 1024;

    bool operator==(const ShadowSettings&) const = default;

    static Fields fields() {
        using Self = ShadowSettings;
        return {
            field<&Self::enabled>("enabled", "Let geometry block the lights that cast shadows"),
            field<&Self::method>("method",
                                 "How direct and cached lighting shadow surfaces: by shadow maps, or by rays. auto is "
                                 "rays, but both for the suns of large worlds outside Worlds")
                .one_of({"auto", "maps", "rays"}),
            field<&Self::resolution>("resolution",
                                     "The width of each of a sun's cascades in a view of 1920x1080 or more. The maps "
                                     "of smaller views and of lamps scale with it")
                .range(64, 8192)
                .in("texels"),
            field<&Self::distance>("distance",
                                   "How far a sun's shadows reach from the camera, or with fit=scene from the scene's "
                                   "origin; 0 covers all that is seen")
                .range(0, 1e12)
                .in("metres"),
            field<&Self::max_lights>("max_lights",
                                     "How many point and spot lights have shadow maps in a view. Those that are "
                                     "largest on screen are chosen")
                .range(0, 4096),
            field<&Self::fit>("fit",
                              "What a sun's shadow maps are fitted to: each view, with cascades, or the whole scene, "
                              "with one map that its views share")
                .one_of({"view", "scene"}),
            field<&Self::scene_resolution>("scene_resolution", "With fit=scene: the width of a sun's shadow map")
                .range(64, 16384)
                .in("texels")};
    }
};

}  // namespace oriel
