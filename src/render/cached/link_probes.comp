// With a thread for each corner of each cell, makes the wanted probes that the cache lacks. A second dispatch, which
// can find them all, enters them in their cells and queues the new ones.
#version 460
#include "render/cached/cache_pass.glsl"

layout(constant_id = 2) const bool allocates = false;

// Probes take their runs of one sequence of random numbers along a Z curve, so the errors of neighbours cancel.
uint rank_of(ivec3 point, int level) {
    const int bits_per_axis = 6;
    uint rank = level & 15;
    for (int bit = bits_per_axis - 1; bit >= 0; --bit) {
        const ivec3 digits = point >> bit & 1;
        rank = rank << 3 | digits.y << 2 | digits.z << 1 | digits.x;
    }
    return rank;
}

void allocate(uint64_t key, CacheView own, i64vec3 point, int level) {
    bool is_new;
    const uint entry = insert_key(p.probe_table, key, is_new);
    uint index;
    const bool has_room = reserve_one(p.slots, is_new, index);
    if (!is_new) return;
    const uint slot = has_room ? Words(p.slots.items).at[index] : no_probe;
    p.probe_slots.at[entry] = slot;
    if (!has_room) return;
    const float spacing = ldexp(1.0, level);
    const vec3 rounded = vec3(point);
    const vec3 rest = vec3(point - i64vec3(rounded)) + lattice_offset;
    p.records.at[slot] = ProbeRecord(key, rank_of(ivec3(point), level), own.owner, rounded * spacing, spacing,
                                     rest * spacing, 1, no_stamp, no_stamp, 0, 0, own.domain, 0, 0);
}

// Returns the probe's slot, or no_probe if it will have no light in this frame.
uint use_probe(uint64_t key) {
    const uint entry = find_entry(p.probe_table, key);
    const uint slot = entry != no_entry ? p.probe_slots.at[entry] : no_probe;
    if (slot == no_probe) return no_probe;
    const bool is_first_use = atomicExchange(p.records.at[slot].idle_frames, 0) != 0;
    if (has_option(cache_postpones_new)) return p.records.at[slot].light_stamp != no_stamp ? slot : no_probe;
    const bool is_new = is_first_use && p.records.at[slot].blockers_stamp == no_stamp;
    queue_survey(is_new, slot);
    append(p.traces, is_new, slot);
    if (is_new) p.records.at[slot].blockers_stamp = p.stamp;
    return slot;
}

void main() {
    const uint corner = thread_index() % 8;
    if (thread_index() / 8 >= queue_length(p.cells)) return;
    const uint entry = Words(p.cells.items).at[thread_index() / 8];
    if (p.cache.cell_probes.at[entry].corners[corner] != wanted_probe) return;
    const CellPlace cell = p.cell_places.at[entry];
    const CacheView own = p.cache.views.at[cell.view];
    const i64vec3 point = i64vec3(cell.point[0], cell.point[1], cell.point[2]) + corner_offset(corner);
    const uint64_t key = lattice_key(own.domain, cell.level, ivec3(point));
    if (allocates) {
        allocate(key, own, point, cell.level);
    } else {
        p.cache.cell_probes.at[entry].corners[corner] = use_probe(key);
    }
}
