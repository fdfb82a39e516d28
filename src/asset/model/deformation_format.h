// The memory layout of skins and morph targets, on both the CPU and the GPU.
//
// A pose is a run of floats: a weight for each morph target, then for each joint the three rows of its matrix, then
// its stretch: how many times larger than at rest it may make the error of a level of detail.
#ifndef ORIEL_ASSET_DEFORMATION_FORMAT_H
#define ORIEL_ASSET_DEFORMATION_FORMAT_H

#include "base/shared.h"

SHARED_BEGIN

const uint values_per_joint = 12;

/// A vertex before it is deformed. Its morph deltas are added first, and the sum is then skinned.
struct RestVertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    uint first_influence;
    uint influence_count;
    uint first_delta;
    uint delta_count;
};
SHARED_SIZE(RestVertex, 56)

/// The weight of one joint on one vertex. The weights of a vertex are positive and sum to 1.
struct Influence {
    uint joint;
    float weight;
};
SHARED_SIZE(Influence, 8)

/// The offsets that one morph target, at a weight of 1, adds to one vertex.
struct MorphDelta {
    uint target;
    vec3 position;
    vec3 normal;
    vec3 tangent;
};
SHARED_SIZE(MorphDelta, 40)

SHARED_POINTER(RestVertices, RestVertex, 8)
SHARED_POINTER(Influences, Influence, 8)
SHARED_POINTER(MorphDeltas, MorphDelta, 8)

SHARED_END

#endif
