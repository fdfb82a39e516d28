#ifndef ORIEL_PROXY_OBJECT_FRAME_DATA_H
#define ORIEL_PROXY_OBJECT_FRAME_DATA_H

#include "base/shared.h"

SHARED_BEGIN

/// Takes the points of an object's meshes into the space of the output `object_position`.
struct ObjectFrame {
    mat3 linear;
    vec3 offset;
    uint id;
};
SHARED_SIZE(ObjectFrame, 52)
SHARED_POINTER(ObjectFrames, ObjectFrame, 4)

SHARED_END

#endif
