// A reflection probe, as the renderer gets it.
#pragma once

#include "proxy/ids.h"

namespace oriel {

/// Unique within a world.
enum class ProbeId : uint {};

/// A box around the origin, whose inside is lit by a picture of its surroundings in place of the sky.
struct ProbeData {
    vec3 size{1};              // metres
    vec3 capture_offset{0};    // from the box's centre to where the picture is taken
    float blend_distance = 0;  // metres outside the box, over which the probe fades out
    float intensity = 1;
    bool box_projection = true;  // false: the picture is infinitely far away

    bool operator==(const ProbeData&) const = default;
};

namespace command {

/// Creates or changes a reflection probe. It is baked before the next frame of its world if it is new, or if
/// `bake_count` has changed.
struct SetProbe {
    WorldId world{};
    ProbeId id{};
    ProbeData probe;
    dmat4 world_from_probe{1};  // without scale
    uint bake_count = 0;
};

struct RemoveProbe {
    WorldId world{};
    ProbeId id{};
};

}  // namespace command
}  // namespace oriel
