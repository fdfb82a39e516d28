#ifndef ORIEL_RENDER_RAY_CAST_RAY_DATA_H
#define ORIEL_RENDER_RAY_CAST_RAY_DATA_H

#include "base/shared.h"

SHARED_BEGIN

/// The length of a ray that has no end.
const float unlimited_distance = 1e30f;

/// A ray that a user casts.
struct CastRay {
    vec3 origin_high;
    float reach;
    vec3 origin_low;
    uint padding;
    vec3 direction;  // a unit vector
    uint more_padding;
};
SHARED_SIZE(CastRay, 48)

SHARED_END

#endif
