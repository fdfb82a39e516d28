// Finds what the ray of each queued path meets.
#version 460
#include "render/path/path_records.glsl"

const bool stops_at_blocker = false;

#include "render/ray/traverse.glsl"

Ray load_ray(uint index) {
    const uint entry = Words(p.work.items).at[index];
    const PathRay ray = load_path_ray(slot_in(entry));
    return ray_in_view(view_of_slot(slot_in(entry)), ray.origin, ray.direction, vec2(ray.start, ray.end),
                       entry >> queued_filter_shift);
}

void store_walk(uint index) {
    p.paths.hits.at[slot_in(Words(p.work.items).at[index])] = hit_of_walk();
}

#include "render/ray/trace_list.glsl"

void main() {
    trace_list(subgroup_index(), queue_length(p.work));
}
