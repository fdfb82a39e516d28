// What the passes that keep the cache's tables declare.
#ifndef ORIEL_RENDER_CACHED_CACHE_PASS_GLSL
#define ORIEL_RENDER_CACHED_CACHE_PASS_GLSL

#include "gpu/parameters.glsl"
#include "render/cached/cache_pass_data.h"
#include "render/irradiance/probe_lattice.glsl"
#include "render/visibility/queue.glsl"

LARGE_PARAMETERS(CacheParameters);

bool has_option(uint option) {
    return (p.options & option) != 0;
}

// Returns the key's entry, or no_entry if the table has overflowed. `is_new` is true in the one thread that added it.
uint insert_key(HashTable table, uint64_t key, out bool is_new) {
    is_new = false;
    for (uint step = 0; step < longest_hash_run; ++step) {
        const uint entry = uint(key) + step & table.mask;
        uint64_t found = table.keys.at[entry];
        if (found == 0) {
            found = atomicCompSwap(table.keys.at[entry], uint64_t(0), key);
            is_new = found == 0;
        }
        if (is_new || found == key) return entry;
    }
    return no_entry;
}

void queue_survey(bool wanted, uint slot) {
    const uint rows = wanted ? blocker_side : 0;
    const uint first = reserve(p.surveys, rows, 0);
    for (uint row = 0; row < rows; ++row) MutableWords(p.surveys.items).at[first + row] = slot * blocker_side + row;
}

#endif
