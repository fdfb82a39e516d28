// Where the geometry of a world has changed.
#ifndef ORIEL_RENDER_CHANGED_BOXES_DATA_H
#define ORIEL_RENDER_CHANGED_BOXES_DATA_H

#include "base/shared.h"

SHARED_BEGIN

/// A box around shadow casters, in their world itself. One of all zeros holds nothing.
struct CasterBox {
    vec3 low;
    uint world;
    vec3 high;
    float draw_distance;  // a camera must be nearer than this to draw them
};
SHARED_SIZE(CasterBox, 32)
SHARED_MUTABLE_POINTER(CasterBoxes, CasterBox, 16)

const float drawn_everywhere = 3.0e38f;

/// Of a coordinate: room for rounding it to a float.
const float caster_box_rounding = 3.0e-7f;

/// The log of changes is a ring of this many boxes.
const uint changed_box_capacity = 1u << 14;

SHARED_END

#endif
