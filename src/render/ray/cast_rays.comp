// Finds the nearest hit of each of a user's rays.
#version 460
#include "render/ray/ray_data.h"

layout(push_constant, scalar) uniform Push {
    CastRaysParameters p;
};
const bool stops_at_blocker = false;

#include "render/ray/traverse.glsl"

Ray load_ray(uint index) {
    const CastRay ray = p.cast_rays.at[index];
    return Ray(ray.origin_high, ray.origin_low, ray.direction, vec2(0, ray.reach), 0, meets_all);
}

void store_walk(uint index) {
    p.hits.at[index] = hit_of_walk();
}

#include "render/ray/trace_list.glsl"

void main() {
    trace_list((gl_WorkGroupID.y * bvh_groups_per_row + gl_WorkGroupID.x) * subgroups_per_group + gl_SubgroupID,
               p.count);
}
