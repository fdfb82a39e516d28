// The tile whose sprites a workgroup blends, with a thread for each pixel.
#ifndef ORIEL_RENDER_PARTICLE_DRAWN_TILE_GLSL
#define ORIEL_RENDER_PARTICLE_DRAWN_TILE_GLSL

#include "gpu/parameters.glsl"
#include "render/particles/tiles.glsl"
#include "render/visibility/layers.glsl"

layout(local_size_x = particle_tile_size, local_size_y = particle_tile_size) in;
LARGE_PARAMETERS(DrawParticlesParameters);

#include "render/particles/fragment.glsl"
#include "render/particles/slabs.glsl"

shared int nearest;  // of the sprites that hide anything, as sortable bits
shared int farthest;
shared bool any_window;

ViewRow view;
ivec2 corner;
uvec2 specks;  // places in the list of entries
uvec2 larges;

float warp(float ahead) {
    return view.orthographic != 0 ? ahead : log2(ahead);
}

// Its own inverse.
int sortable(int float_bits) {
    return float_bits < 0 ? float_bits ^ 0x7fffffff : float_bits;
}

uint slot_at(uint entry) {
    // lavapipe runs a loop's body once more with no lane active, and still reads from uniform addresses.
    return min(Words(p.entries.items).at[min(entry, p.entries.capacity - 1)], p.tables.sprites.capacity - 1);
}

Sprite sprite_in(uint slot) {
    return Sprites(p.tables.sprites.items).at[slot];
}

float ahead_of(uint depth_bits) {
    return depth_bits != 0 ? view_distance(view, uintBitsToFloat(depth_bits)) : endless;
}

vec2 window_of(ivec2 pixel) {
    if (!contains(view, pixel)) return vec2(0);
    const uint index = pixel_index(view, pixel);
    const float opaque = ahead_of(p.visibility.at[index].y);
    const uint count = uint64_t(p.layers.counts) != 0 ? min(p.layers.counts.at[index].count, exact_layers) : 0;
    uint front = 0;
    for (uint layer = 0; layer < count; ++layer) front = max(front, uint(layer_plane(p.layers, layer).at[index] >> 32));
    const float layer = min(ahead_of(front), opaque);
    return p.side == particles_behind_layers ? vec2(layer, opaque) : vec2(-endless, layer);
}

float opaque_ahead(ivec2 pixel) {
    return contains(view, pixel) ? ahead_of(p.visibility.at[pixel_index(view, pixel)].y) : 0;
}

ivec2 own_pixel() {
    return corner + ivec2(gl_LocalInvocationID.xy);
}

// False if the workgroup has no tile.
bool open_tile() {
    const uint place = gl_WorkGroupID.y * groups_per_row + gl_WorkGroupID.x;
    if (place >= uint(p.drawn.header.at[0].totals)) return false;
    const uint index = Words(p.drawn.items).at[place];
    const ParticleTile tile = p.tables.tiles.at[index];
    const uint row = index / p.tables.tiles_per_view.x;
    specks = uvec2(tile.ends[0] - tile.counts[0], tile.ends[0]);
    larges = tile.ends[0] + uvec2(0, tile.counts[1]);
    view = p.tables.views.at[row / p.tables.tiles_per_view.y];
    corner = ivec2(uvec2(index % p.tables.tiles_per_view.x, row % p.tables.tiles_per_view.y) * particle_tile_size);
    return tile.ends[1] <= p.entries.capacity;
}

void find_tile_depths() {
    ivec2 range = ivec2(0x7fffffff, -0x7fffffff);
    for (uint entry = specks.x + gl_LocalInvocationIndex; entry < larges.y; entry += tile_pixels) {
        const Sprite sprite = sprite_in(slot_at(entry));
        const int bits = sortable(floatBitsToInt(warp(sprite.ahead)));
        if (hides(sprite)) range = ivec2(min(range.x, bits), max(range.y, bits));
    }
    if (range.x > range.y) return;
    atomicMin(nearest, range.x);
    atomicMax(farthest, range.y);
}

// The warped depth of the nearest sprite that hides anything, and how much farther the farthest is.
vec2 tile_depths() {
    const float first = intBitsToFloat(sortable(nearest));
    return vec2(first, max(intBitsToFloat(sortable(farthest)) - first, 1e-5 * max(abs(first), 1)));
}

// Finds the tile's depths. False if no pixel's window has room for a sprite.
bool survey_tile(vec2 window) {
    if (gl_LocalInvocationIndex == 0) {
        nearest = 0x7fffffff;
        farthest = -0x7fffffff;
        any_window = false;
    }
    barrier();
    if (window.x < window.y) any_window = true;
    find_tile_depths();
    barrier();
    return any_window;
}

bool any_hides() {
    return nearest <= farthest;
}

// `sum` holds the light of the sprites, and what passes them all.
void composite(ivec2 pixel, vec4 sum) {
    if (!contains(view, pixel) || sum == vec4(0, 0, 0, 1)) return;
    const vec4 behind = texelFetch(textures[p.source], view.atlas_offset + pixel, 0);
    imageStore(images[p.target], view.atlas_offset + pixel,
               min(vec4(behind.rgb * sum.a + sum.rgb, 1 - (1 - behind.a) * sum.a), p.largest_value));
}

#endif
