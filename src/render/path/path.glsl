// What every pass of the path tracer declares.
#ifndef ORIEL_RENDER_PATH_PATH_GLSL
#define ORIEL_RENDER_PATH_PATH_GLSL

#include "gpu/parameters.glsl"
#include "render/path/path_data.h"
#include "render/visibility/queue.glsl"

LARGE_PARAMETERS(PathParameters);

layout(constant_id = 5) const uint path_features = 0;
const bool with_terrain = (path_features & paths_meet_terrain) != 0;
const bool with_translucency = (path_features & paths_meet_translucency) != 0;
const bool with_water = (path_features & paths_meet_water) != 0;
const bool with_decals = (path_features & paths_meet_decals) != 0;
const bool with_particles = (path_features & paths_meet_particles) != 0;
const bool with_lamps = (path_features & paths_have_lamps) != 0;
const bool with_emitters = (path_features & paths_have_emitters) != 0;
const bool with_shapes = (path_features & paths_have_shapes) != 0;
const bool with_housings = (path_features & paths_have_housings) != 0;

uint slot_in(uint entry) {
    return entry & ((1u << queued_filter_shift) - 1);
}

bool starts_at_origins() {
    return uint64_t(p.origins) != 0;
}

PathOrigin origin_of_slot(uint slot) {
    return p.origins.at[slot / paths_per_origin];
}

uint view_of_slot(uint slot) {
    if (starts_at_origins()) return origin_of_slot(slot).view;
    return slot / (p.slots.width * p.slots.rows);
}

ivec2 pixel_of_slot(uint slot) {
    return ivec2(slot % p.slots.width, p.slots.first_row + slot / p.slots.width % p.slots.rows);
}

#endif
