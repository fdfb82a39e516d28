// The tiles that a sprite touches.
#ifndef ORIEL_RENDER_PARTICLE_TILES_GLSL
#define ORIEL_RENDER_PARTICLE_TILES_GLSL

#include "render/particles/particle_data.h"

// One thread lists a sprite in up to this many tiles; a subgroup shares those of a wider one.
const int narrow_tiles = 6;

struct TileBox {
    ivec2 first;
    ivec2 size;  // 0 if it is out of the picture
};

TileBox tiles_around(vec2 center, vec2 reach, ivec2 view_size) {
    const vec2 low = max(ceil(center - reach - 0.5), 0);
    const vec2 high = min(floor(center + reach - 0.5), view_size - 1);
    if (!all(lessThanEqual(low, high))) return TileBox(ivec2(0), ivec2(0));
    const ivec2 first = ivec2(low) / int(particle_tile_size);
    return TileBox(first, ivec2(high) / int(particle_tile_size) - first + 1);
}

uint tile_index(SpriteTables tables, uint view_index, ivec2 tile) {
    return (view_index * tables.tiles_per_view.y + tile.y) * tables.tiles_per_view.x + tile.x;
}

#endif
