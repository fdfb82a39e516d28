// What the passes that trace rays are given.
#ifndef ORIEL_RENDER_RAY_RAY_DATA_H
#define ORIEL_RENDER_RAY_RAY_DATA_H

#include "render/ray/bvh_data.h"
#include "render/ray/cast_ray_data.h"

SHARED_BEGIN

/// The tree that the rays of one view walk. Its boxes are relative to its anchor.
struct RayWorld {
    vec3 anchor_high;
    uint has_one_leaf;  // if true, a ray need not visit the root
    vec3 anchor_low;
    uint padding;
    uint64_t root;  // 0 if there is nothing to meet
    uvec2 more_padding;
};
SHARED_SIZE(RayWorld, 48)
SHARED_POINTER(RayWorlds, RayWorld, 16)

/// All that it takes to trace a ray.
struct RayAccess {
    SceneTables scene;
    Views views;
    RayWorlds worlds;  // one for each view
};

// What the shaders that trace rays are specialized for.
const uint rays_meet_masks = 1u << 0;
const uint rays_find_labels = 1u << 1;  // what is blended counts only where it is solid
/// A CPU has few lanes to keep busy, and shares a dispatch evenly among its cores whether or not its workgroups have
/// rays.
const uint rays_take_a_lane_each = 1u << 2;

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
