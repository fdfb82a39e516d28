// Turns the hits of a user's rays into distances, normals and ids.
#version 460
#include "render/ray/bvh.glsl"
#include "render/ray/ray_data.h"

layout(local_size_x = bvh_group_size) in;
layout(push_constant, scalar) uniform Push {
    CastRaysParameters p;
};

void main() {
    const uint index = bvh_thread_index();
    if (index >= p.count) return;
    const TracedHit hit = p.hits.at[index];
    const bool found = hit.instance != no_instance;
    vec3 normal = vec3(0);
    uint id = 0;
    if (found) {
        const vec3 direction = p.cast_rays.at[index].direction;
        const mat2x3 edges =
            world_edges(fetch_referenced(p.rays.scene, p.rays.views.at[0], hit.instance, hit.reference));
        normal = unit_or(cross(edges[0], edges[1]), -direction);
        if (dot(normal, direction) > 0) normal = -normal;
        id = fetch_identity(p.rays.scene, hit.instance).object_id;
    }
    const uint infinity = 0x7f800000;
    p.distances.at[index] = found ? floatBitsToUint(hit.distance) : infinity;
    for (uint axis = 0; axis < 3; ++axis) p.normals.at[index * 3 + axis] = floatBitsToUint(normal[axis]);
    p.ids.at[index] = id;
}
