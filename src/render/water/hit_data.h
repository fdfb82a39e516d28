#ifndef ORIEL_RENDER_WATER_HIT_DATA_H
#define ORIEL_RENDER_WATER_HIT_DATA_H

#include "base/shared.h"

SHARED_BEGIN

/// Where a pixel's ray first meets the surface or a side of some water, before anything solid.
struct WaterHit {
    vec3 normal;     // toward the eye
    float ahead;     // metres along the view's axis
    uint object_id;  // 0 if it meets none
};
SHARED_SIZE(WaterHit, 20)
SHARED_MUTABLE_POINTER(WaterHits, WaterHit, 4)

SHARED_END

#endif
