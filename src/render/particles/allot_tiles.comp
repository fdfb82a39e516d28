// Gives each tile its room in the list of entries, and lists it for the pass that will draw it.
#version 460

#include "render/particles/particle_data.h"
#include "render/visibility/queue.glsl"

layout(push_constant, scalar) uniform Push {
    AllotTilesParameters p;
};

void main() {
    const uint tile = thread_index();
    if (tile >= p.tile_count) return;
    const uint counts[2] = p.tiles.at[tile].counts;
    const uint first = reserve(p.entries, counts[0] + counts[1], 0);
    p.tiles.at[tile].ends = uint[2](first, first + counts[0]);
    const bool is_sorted = counts[0] == 0 && counts[1] <= tile_pixels;
    append(p.sorted, is_sorted && counts[1] > 0, tile);
    append(p.mixed, !is_sorted, tile);
}
