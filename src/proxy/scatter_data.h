#ifndef ORIEL_PROXY_SCATTER_DATA_H
#define ORIEL_PROXY_SCATTER_DATA_H

#include "base/shared.h"

SHARED_BEGIN

/// One plant or rock, whatever the number of its model's parts.
struct ScatterInstance {
    vec3 position;   // from the origin of its batch
    float scale;     // above 0
    uvec2 rotation;  // a unit quaternion x, y, z, w, as by packSnorm2x16
    uint tint;       // multiplies the base colour: its square roots, as by packUnorm4x8
    uint data;       // a material graph's instance_data, as by packUnorm4x8
};
SHARED_SIZE(ScatterInstance, 32)

/// The most instances that are culled together before each is culled alone.
const uint scatter_run_capacity = 64;

SHARED_END

#endif
