#ifndef ORIEL_RENDER_DECAL_DATA_H
#define ORIEL_RENDER_DECAL_DATA_H

#include "base/shared.h"

SHARED_BEGIN

/// Heap indices of the DBuffer's images; see dbuffer.glsl.
struct DBufferImages {
    uint color;
    uint shape;
};

struct DecalRecord {
    vec3 center_high;
    float radius;  // of a sphere around its box
    vec3 center_low;
    uint material;
    mat3 box_from_offset;  // from its centre; the box runs from -0.5 to 0.5
    vec3 backward;         // unit vectors along its +Z, +X and +Y
    vec3 right;
    vec3 up;
    vec3 opacities;  // as in DecalData
    vec2 fade_radians;
    uint padding;
};
SHARED_SIZE(DecalRecord, 128)
SHARED_POINTER(DecalRecords, DecalRecord, 16)

/// The records of one world, from the lowest to the one on top.
struct DecalRun {
    uint first;
    uint count;
};
SHARED_POINTER(DecalRuns, DecalRun, 8)

SHARED_END

#endif
