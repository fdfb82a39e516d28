// A subgroup finds the blockers around one queued probe, with a ray for each texel.
#version 460
#include "render/cached/cache_pass.glsl"

const bool stops_at_blocker = false;

#include "render/irradiance/probe_maps.glsl"
#include "render/ray/traverse.glsl"

uint blocker_toward(ProbeRecord record, vec3 direction) {
    const TracedHit hit = trace(Ray(record.position_high, record.position_low, direction,
                                    vec2(0, blocker_reach * record.spacing), record.view, meets_casters));
    if (hit.instance == no_instance) return no_blocker;
    const mat2x3 edges =
        world_edges(fetch_referenced(p.rays.scene, p.rays.views.at[record.view], hit.instance, hit.reference));
    const vec3 face = unit_or(cross(edges[0], edges[1]), direction);
    const float cosine = dot(face, direction);
    return pack_blocker(cosine < 0 ? -face : face, abs(cosine) * hit.distance / record.spacing);
}

void main() {
    if (subgroup_index() >= queue_length(p.surveys)) return;
    const uint slot = Words(p.surveys.items).at[subgroup_index()];
    const ProbeRecord record = p.records.at[slot];
    for (uint texel = gl_SubgroupInvocationID; texel < blocker_texels; texel += lane_count) {
        p.cache.probes.at[slot].blockers[texel] = blocker_toward(record, texel_direction(texel, blocker_side));
        // A new probe may find no room among those that this frame traces.
        if (record.light_stamp == no_stamp && texel < irradiance_texels) p.cache.probes.at[slot].light[texel] = vec4(0);
    }
}
