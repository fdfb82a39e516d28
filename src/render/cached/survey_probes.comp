// Finds the blockers around the queued probes, with a thread and a ray for each texel.
#version 460
#include "render/cached/cache_pass.glsl"

const bool stops_at_blocker = false;

#include "render/irradiance/probe_maps.glsl"
#include "render/ray/traverse.glsl"

uint blocker_toward(uint slot, vec3 direction) {
    const ProbeRecord record = p.records.at[slot];
    const bool sorts = has_option(cache_sorts_probes);
    const float reach = blocker_reach * record.spacing;
    const TracedHit hit = trace(Ray(record.position_high, record.position_low, direction,
                                    vec2(0, sorts ? unlimited_distance : reach), record.view, meets_casters));
    if (sorts && hit.instance == no_instance) atomicAdd(p.records.at[slot].escaped_rays, 1);
    if (hit.instance == no_instance || hit.distance > reach) return no_blocker;
    Triangle triangle = fetch_referenced(p.rays.scene, p.rays.views.at[record.view], hit.instance, hit.reference);
    const mat2x3 edges = world_edges(triangle);
    const vec3 face = unit_or(cross(edges[0], edges[1]), direction);
    const float cosine = dot(face, direction);
    if (sorts && cosine * handedness(triangle.placement) > 0 &&
        !has_flag(triangle.placement.flags, instance_double_sided))
        atomicAdd(p.records.at[slot].buried_rays, 1);
    return pack_blocker(cosine < 0 ? -face : face, abs(cosine) * hit.distance / record.spacing);
}

void main() {
    const uint column = thread_index() % threads_per_survey;
    if (thread_index() / threads_per_survey >= queue_length(p.surveys) || column >= blocker_side) return;
    const uint item = Words(p.surveys.items).at[thread_index() / threads_per_survey];
    const uint slot = item / blocker_side;
    const uint texel = item % blocker_side * blocker_side + column;
    p.cache.probes.at[slot].blockers[texel] = blocker_toward(slot, texel_direction(texel, blocker_side));
    // A new probe may find no room among those that this frame traces.
    if (p.records.at[slot].light_stamp == no_stamp && texel < irradiance_texels)
        p.cache.probes.at[slot].light[texel] = vec4(0);
}
