// Takes each queued path over its ray to the next thing that happens to it, and queues it again unless it ends there.
#version 460
#include "render/path/scatter.glsl"
#include "render/path/surface_vertex.glsl"

// Russian roulette lets a path live for certain while it carries this much: up to the guiding surface, and after it.
const float least_early_throughput = 0.02;
const float least_late_throughput = 0.7;
// A probe's light is not denoised.
const float least_origin_throughput = 0.4;

// Follows the ray to its end, or to a boundary of water before that.
uint follow_ray(out PathVertex vertex) {
    const PathHit found = find_hit();
    const WaterBoundary boundary = next_water_boundary();
    const bool meets_water = with_water && boundary.distance < min(found.traced.distance, endless);
    const bool meets_nothing = !meets_water && found.traced.instance == no_instance;
    const float end = meets_water ? boundary.distance : found.traced.distance;
    if (p.bounce > 0 || found.traced.instance == no_instance || found.cluster != 0) pass_hidden_particles();
    if (meets_nothing && leaves_picture() && !is_in_water()) {
        add_to_sum(slot * sums_per_path + sum_of_glow, vec4(0, 0, 0, brightest(path.throughput)));
        return path_ends;
    }
    if (!is_in_water()) {
        pass_air(end);
    } else if (is_scattered_by_water(end, vertex)) {
        return path_scatters;
    }
    meet_lamps(end);

    vertex.distance = end;
    if (meets_nothing) {
        meet_environment();
        return path_ends;
    }
    if (!meets_water) return meet_surface(found, vertex);
    // Light comes down into water as its shadow rays go up: straight.
    if (boundary.is_surface && !(is_in_water() && path_has(path_is_guided))) {
        vertex = vertex_on_water(boundary);
        return path_scatters;
    }
    path.water = is_in_water() ? no_water : boundary.body;
    return path_goes_straight;
}

// Returns false if the path ends.
bool advance_path(inout uint meets) {
    const vec2 random = random_for(use_choice);
    if (p.bounce == 0 || !is_stratified()) path.choice = random.x;
    const float least = starts_at_origins()        ? least_origin_throughput
                        : path_has(path_is_guided) ? least_late_throughput
                                                   : least_early_throughput;
    PathVertex vertex;
    const uint outcome = follow_ray(vertex);
    if (outcome == path_ends) {
        end_guide(vertex.distance);
        return false;
    }
    if (outcome == path_goes_straight) {
        ray.start = max(ray.start, vertex.distance);
    } else if (!scatter(vertex, meets)) {
        return false;
    }
    const float survival = min(brightest(path.throughput) / least, 1);
    path.throughput /= max(survival, 1e-30);
    return random.y < survival;
}

// A bounce takes a GPU long however few paths reach it, so in real time the first that half of them miss is the last.
uint turns_of_wave() {
    if (!has_option(option_ends_early)) return p.most_turns;
    const uint least_paths = uint(p.queues.at[0].totals) / 2;
    for (uint bounce = 1; bounce <= p.bounce; ++bounce) {
        if (uint(p.queues.at[bounce * queues_per_bounce].totals) < least_paths) return min(bounce + 1, p.most_turns);
    }
    return p.most_turns;
}

void main() {
    if (thread_index() >= queue_length(p.work)) return;
    const uint entry = Words(p.work.items).at[thread_index()];
    slot = slot_in(entry);
    view_index = view_of_slot(slot);
    view = p.rays.views.at[view_index];
    pixel = pixel_of_slot(slot);
    ray = load_path_ray(slot);
    path = load_state(slot);
    numbers = sampler_of_slot(slot);
    most_turns = turns_of_wave();

    uint meets = entry >> queued_filter_shift;
    uint next;
    if (!reserve_one(p.next, advance_path(meets), next)) return;
    if (with_translucency && has_option(option_skips_layers)) meets = meets_opaque;
    MutableWords(p.next.items).at[next] = slot | meets << queued_filter_shift;
    store_ray(slot, ray);
    store_state(slot, path);
    p.paths.hits.at[slot].instance = no_instance;  // lavapipe ends very long loops early
}
