// Adds the light of each shadow ray that nothing blocks. One that crosses something translucent, or that ends in a
// housing, is left to filter_shadows.comp.
#version 460
#include "render/path/path_records.glsl"

const bool stops_at_blocker = true;

#include "render/path/housing.glsl"
#include "render/ray/traverse.glsl"

Ray load_ray(uint index) {
    const ShadowRay ray = load_shadow_ray(p.work, index);
    return ray_in_view(view_of_slot(ray.sum / sums_per_path), ray.origin, ray.direction,
                       vec2(0, has_housing(ray) ? distance_to_housing(ray) : ray.end), meets_casters);
}

void store_walk(uint index) {
    if (walk.hit_leaf != no_instance) return;
    const ShadowRay ray = load_shadow_ray(p.work, index);
    const bool needs_filter = (with_translucency && walk.crossed_translucent) || has_housing(ray);
    if (!needs_filter) add_to_sum(ray.sum, ray.light);
    uint entry;
    if ((with_translucency || with_housings) && reserve_one(p.next, needs_filter, entry)) {
        MutableWords entries = MutableWords(p.next.items);
        entries.at[entry] = index | uint(walk.crossed_translucent) << queued_filter_shift;
    }
}

#include "render/ray/trace_list.glsl"

void main() {
    trace_list(subgroup_index(), queue_length(p.work));
}
