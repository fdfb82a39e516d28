// Traces a list of rays. A subgroup takes a run of them, and its lanes take the next ones as they fall idle, so that a
// long walk does not hold up the rest (Aila and Laine 2009, "Understanding the efficiency of ray traversal on GPUs").
// The shader defines `Ray load_ray(uint index)`, and `void store_walk(uint index)`, before it includes this.
#ifndef ORIEL_RENDER_RAY_TRACE_LIST_GLSL
#define ORIEL_RENDER_RAY_TRACE_LIST_GLSL

#include "gpu/subgroup.glsl"
#include "render/ray/traverse.glsl"

const uint most_rays_per_lane = 8;
// A lane takes more than one ray only if there are several times this many, so that the device stays full.
const uint busy_lanes = 1 << 19;

// The dispatch has a thread for each ray. The subgroups that this leaves without any end at once.
void trace_list(uint subgroup, uint count) {
    if (has_flag(ray_features, rays_take_a_lane_each)) {
        const uint index = subgroup * lane_count + gl_SubgroupInvocationID;
        if (index >= count) return;
        trace(load_ray(index));
        store_walk(index);
        return;
    }
    const uint run_length = lane_count * clamp(count / busy_lanes, 1, most_rays_per_lane);
    uint next = subgroup * run_length;
    const uint end = min(next + run_length, count);
    const uint no_ray = ~0u;
    uint index = no_ray;
    bool is_walking = false;
    while (true) {
        const uvec4 idle = subgroupBallot(!is_walking);
        const uint idle_count = subgroupBallotBitCount(idle);
        if (next >= end && idle_count == lane_count) break;
        if (next < end && idle_count >= lane_count / 4) {
            const uint taken = next + subgroupBallotExclusiveBitCount(idle);
            next += idle_count;
            if (!is_walking && taken < end) {
                if (index != no_ray) store_walk(index);
                index = taken;
                begin_walk(load_ray(index), false, false);
                is_walking = walk_goes_on();
            }
        }
        if (is_walking) {
            advance_walk();
            is_walking = walk_goes_on();
        }
    }
    if (index != no_ray) store_walk(index);
}

#endif
