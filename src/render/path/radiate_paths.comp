// Starts paths at points in mid-air, in directions that cover the sphere evenly. Such a point also samples the emissive
// triangles. It leaves suns, lamps and the sky to whoever reads the paths: see PathOrigin.
#version 460
#include "render/path/sampled_light.glsl"

const float even_density = 1 / (4 * pi);

// Returns the direction of its shadow ray.
vec3 sample_emitters(vec3 position) {
    ViewLights lights = p.lights.at[view_index];
    if (!with_emitters || lights.node_count == 0) return vec3(0);
    float selection = random_pair(numbers, use_first_selection).x;
    float chance;
    const uint leaf = choose_light(lights, Recipient(position, vec3(0)), selection, chance);
    if (leaf == no_node || !has_flag(lights.nodes.at[leaf].flags, node_is_triangle)) return vec3(0);
    const ChosenLight chosen =
        with_chance(sample_emitter(lights.nodes.at[leaf], position, random_pair(numbers, use_first_light)), chance);
    const float weight = chosen.is_shared ? mis_weight(chosen.arriving.density, even_density) : 1;
    send_shadow_ray(slot * sums_per_path + sum_of_glow, chosen, position, position, chosen.arriving.light * weight);
    return chosen.arriving.direction;
}

void main() {
    slot = thread_index();
    const bool exists = slot < p.slots.count && view_of_slot(slot) != no_origin;
    uint entry;
    if (!reserve_one(p.next, exists, entry)) return;
    MutableWords(p.next.items).at[entry] = slot | meets_casters << queued_filter_shift;
    view_index = view_of_slot(slot);
    view = p.rays.views.at[view_index];
    numbers = sampler_of_slot(slot);

    const vec3 position = origin_of_slot(slot).position;
    const vec2 random = random_pair(numbers, use_first_direction);
    const vec3 direction = on_sphere(random.x, 1 - 2 * random.y).xzy;
    const float cone_growth = 0.1;
    store_ray(slot, PathRay(position, 0, direction, unlimited_distance));
    p.paths.hits.at[slot].instance = no_instance;
    store_state(slot, PathState(vec3(1), even_density, position, 0, vec2(0, cone_growth), 0, 0, uvec2(0),
                                path_is_guided | path_was_scattered | path_lit_both_sides, no_water));
    for (uint sum = 0; sum < sums_per_path; ++sum) store_sum(slot * sums_per_path + sum, vec4(0));
    store_guide(slot, PathGuide(direction, 0, sample_emitters(position), 0));
}
