// Counts the sprites of each tile, or lists them there.
#version 460

#include "render/particles/tiles.glsl"
#include "render/visibility/queue.glsl"

layout(constant_id = 2) const bool fills = false;
layout(constant_id = 3) const bool takes_wide = false;  // with a subgroup for each; else the others, with a thread
layout(push_constant, scalar) uniform Push {
    BinSpritesParameters p;
};

void enter(uint tile, uint kind, uint slot) {
    if (!fills) {
        atomicAdd(p.tables.tiles.at[tile].counts[kind], 1);
        return;
    }
    const uint place = atomicAdd(p.tables.tiles.at[tile].ends[kind], 1);
    if (place < p.entries.capacity) MutableWords(p.entries.items).at[place] = slot;
}

void main() {
    const uint index = takes_wide ? subgroup_index() : thread_index();
    if (index >= (takes_wide ? queue_length(p.wide) : queue_length(p.tables.sprites))) return;
    const uint slot = takes_wide ? Words(p.wide.items).at[index] : index;
    const Sprite sprite = Sprites(p.tables.sprites.items).at[slot];
    const bool is_large = (sprite.flags & sprite_is_large) != 0;
    const uint view_index = sprite.flags & sprite_view_mask;
    const vec2 reach = is_large ? p.tables.shapes.at[slot].reach : vec2(speck_radius_pixels);
    const TileBox box = tiles_around(sprite.center, reach, p.tables.views.at[view_index].size);
    const int count = box.size.x * box.size.y;
    if (count > narrow_tiles != takes_wide) return;
    for (int i = takes_wide ? int(gl_SubgroupInvocationID) : 0; i < count; i += takes_wide ? int(lane_count) : 1) {
        enter(tile_index(p.tables, view_index, box.first + ivec2(i % box.size.x, i / box.size.x)), uint(is_large),
              slot);
    }
}
