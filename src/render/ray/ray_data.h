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
    /// What spares the rays of suns the tree, or 0. For each mapped sun, a world has a SunMap and a replica SunHulls.
    uint64_t shortcut;
    vec4 bounds[2];  // the lowest and the highest corner of its geometry; see rays_know_bounds
};
SHARED_SIZE(RayWorld, 80)
SHARED_POINTER(RayWorlds, RayWorld, 16)

/// How near to a sun a world's casters come, on a square grid across its light. The texels follow it, row by row, and
/// each is a height toward the sun, in texels from the centre. Its lowest bit is set if that caster is translucent.
struct SunMap {
    vec3 center_high;
    float texels_per_metre;
    vec3 center_low;
    uint side;
    mat3 axes;         // right, down and toward the sun
    float reach;       // from the centre to beyond the last caster, in metres
    float sun_radius;  // in radians
    uint padding;
};
SHARED_SIZE(SunMap, 80)
SHARED_POINTER(SunMaps, SunMap, 8)
const uint sun_map_words = 20;

/// A directional light, and the sun of an environment image. The second's map follows the texels of the first's.
const uint most_mapped_suns = 2;

/// A replica with more instances than this has no SunHulls.
const uint most_hulls = 31;
/// What a replica covers of a SunMap is divided into this many columns, and as many rows. The outermost have no outer
/// end.
const uint sun_slabs = 128;

/// An oriented box around an instance that casts shadows.
struct InstanceHull {
    vec4 rows[3];  // from the anchor of its tree into the space in which the box runs from -1 to 1
    uint leaf;     // its offset in the tree
    float top;     // its greatest height on the SunMap
    uvec2 padding;
};
SHARED_SIZE(InstanceHull, 64)

/// Which of a replica's instances a sun's ray can meet.
struct SunHulls {
    vec4 grid;                  // the place on the map at which the slabs begin, and how many of them lie in a texel
    uint masks[2 * sun_slabs];  // for each column and then each row, a bit for each instance that lies in it
    InstanceHull hulls[most_hulls];
};
const uint sun_hulls_bytes = 3024;
SHARED_SIZE(SunHulls, sun_hulls_bytes)
SHARED_POINTER(SunHullsRows, SunHulls, 16)
SHARED_MUTABLE_POINTER(MutableSunHulls, SunHulls, 16)

/// A shadow ray toward a mapped sun; see rays_are_deferred.
struct DeferredRay {
    vec3 start;
    uint outlook;   // see shadow_shortcuts.glsl
    vec3 radiance;  // that it brings if nothing is in its way
};

const uint most_deferred_lamps = 2;

/// The same toward a lamp without a size.
struct DeferredLampRay {
    DeferredRay ray;
    vec3 way;  // to the lamp, or to its housing
    uvec2 padding;
};
SHARED_MUTABLE_POINTER(DeferredLampRays, DeferredLampRay, 16)

/// All that it takes to trace a ray.
struct RayAccess {
    SceneTables scene;
    Views views;
    RayWorlds worlds;  // one for each view; with `rays_walk_two_trees`, each is followed by that of its replica
};

// What the shaders that trace rays are specialized for.
const uint rays_meet_masks = 1u << 0;
const uint rays_find_labels = 1u << 1;  // what is blended counts only where it is solid
/// A CPU has few lanes to keep busy, and shares a dispatch evenly among its cores whether or not its workgroups have
/// rays.
const uint rays_take_a_lane_each = 1u << 2;
const uint rays_walk_two_trees = 1u << 3;
/// Translucent surfaces block a ray wholly or not at all, as they do in a shadow map.
const uint rays_cast_as_maps = 1u << 4;
/// The lights that cast shadows are suns with SunMaps, or a few lamps without a size. Where a ray would have to walk a
/// tree, the shader leaves that to a later one, and so needs half as many registers.
const uint rays_are_deferred = 1u << 5;
const uint rays_have_hulls = 1u << 6;
const uint rays_have_soft_sun = 1u << 7;  // one with a SunMap has a size
/// A shadow ray is dimmed by the translucent surfaces that it crosses.
const uint rays_are_tinted = 1u << 8;
/// Even a ray that looks for its nearest hit passes what casts no shadow.
const uint rays_skip_shadowless = 1u << 9;
/// A ray passes the scattered instances whose materials are masked.
const uint rays_skip_foliage = 1u << 10;
/// A sun with shadow maps has rays too. They meet only props: see RayReach.
const uint rays_check_maps = 1u << 11;
const uint rays_find_props_in_first_tree = 1u << 12;
/// Each view's first RayWorld has `bounds`.
const uint rays_know_bounds = 1u << 13;
/// Above the bits lie the count of the lamps whose rays can be deferred, in two bits, and then that of the SunMaps.
const uint deferred_lamps_shift = 14;
const uint mapped_suns_shift = 16;

struct TracedHit {
    float distance;
    uint instance;   // no_instance if nothing is hit
    uint reference;  // see for_each_source_triangle
    uint padding;
};
SHARED_SIZE(TracedHit, 16)
SHARED_MUTABLE_POINTER(TracedHits, TracedHit, 16)

SHARED_POINTER(CastRays, CastRay, 16)

struct TraceSunMapParameters {
    RayAccess rays;    // its only view stands at the map's centre
    MutableWords map;  // one SunMap, with its texels
};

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
