// What the passes that trace rays are given.
#ifndef ORIEL_RENDER_RAY_RAY_DATA_H
#define ORIEL_RENDER_RAY_RAY_DATA_H

#include "render/ray/bvh_data.h"
#include "render/ray/cast_ray_data.h"

SHARED_BEGIN

/// The tree that the rays of one view walk. Its boxes are relative to its anchor.
struct RayWorld {
    vec3 anchor_high;
    uint padding;
    vec3 anchor_low;
    uint more_padding;
    uint64_t root;  // 0 if there is nothing to meet
    uvec2 last_padding;
};
SHARED_SIZE(RayWorld, 48)
SHARED_POINTER(RayWorlds, RayWorld, 16)

/// All that it takes to trace a ray.
struct RayAccess {
    SceneTables scene;
    Views views;
    RayWorlds worlds;  // one for each view
    /// A lane takes more than one ray only if there are several times this many, so that the device stays full.
    uint busy_lanes;
    uint padding;
};

// What the shaders that trace rays are specialized for.
const uint rays_meet_masks = 1u << 0;
const uint rays_find_labels = 1u << 1;  // what is blended counts only where it is solid

struct TracedHit {
    float distance;
    uint instance;   // no_instance if nothing is hit
    uint reference;  // see for_each_source_triangle
    uint padding;
};
SHARED_SIZE(TracedHit, 16)
SHARED_MUTABLE_POINTER(TracedHits, TracedHit, 16)

SHARED_POINTER(CastRays, CastRay, 16)

struct CastRaysParameters {
    RayAccess rays;
    CastRays cast_rays;
    TracedHits hits;
    MutableWords distances;
    MutableWords normals;
    MutableWords ids;
    uint count;
    uint padding;
};

SHARED_END

#endif
