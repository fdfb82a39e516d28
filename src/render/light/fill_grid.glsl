// Sorts spheres into the slabs of a grid: a thread for each slab of a view, and a row of groups for each 32 spheres.
#ifndef ORIEL_RENDER_FILL_GRID_GLSL
#define ORIEL_RENDER_FILL_GRID_GLSL

#include "render/core/view.glsl"
#include "render/light/light_grid.glsl"

layout(local_size_x = 64) in;

// Of a sphere's radius and its distance: room for rounding, here and in the pixel's position.
const float rounding = 1e-4;
const float boundless = 3e38;

shared vec4 spheres[32];

// Where a row of the projection is `pixels`, facing the higher ones.
vec4 plane_at(ViewRow view, vec4 row, float pixels) {
    const vec4 plane = row - pixels * view.clip_from_world.w;
    return plane / length(plane.xyz);
}

uint lights_in_band(ViewRow view, uint axis, uint band, uint count) {
    const vec4 row = axis == 0 ? view.clip_from_world.x : view.clip_from_world.y;
    const float start = float(band * grid_tile_size) - view.center[axis];
    const vec4 first = plane_at(view, row, start);
    const vec4 last = -plane_at(view, row, start + grid_tile_size);
    uint bits = 0;
    for (uint i = 0; i < count; ++i) {
        const vec4 center = vec4(spheres[i].xyz, 1);
        if (min(dot(first, center), dot(last, center)) >= -spheres[i].w) bits |= 1u << i;
    }
    return bits;
}

uint lights_in_slice(ViewRow view, GridLayout grid, uint slice, uint count) {
    uint bits = 0;
    for (uint i = 0; i < count; ++i) {
        const float ahead = dot(view.forward, spheres[i].xyz);
        const float radius = spheres[i].w;
        if (radius == boundless ||
            (slice_at(grid, view, ahead - radius) <= slice && slice <= slice_at(grid, view, ahead + radius))) {
            bits |= 1u << i;
        }
    }
    return bits;
}

// The whole group calls it, once its first `count` threads have each set one of `spheres`.
void fill_slab(MutableWords masks, ViewRow view, GridLayout grid, uint word, uint count) {
    barrier();

    const uint slab = gl_GlobalInvocationID.x;
    const uint bands = grid.slabs.x + grid.slabs.y;
    if (slab >= bands + grid.slabs.z) return;
    const uint axis = slab < grid.slabs.x ? 0 : 1;
    const uint bits = slab < bands ? lights_in_band(view, axis, slab - axis * grid.slabs.x, count)
                                   : lights_in_slice(view, grid, slab - bands, count);
    if (bits == 0) return;
    const uint first = grid.first_word + slab * slab_words(grid.light_words);
    masks.at[first + word] = bits;
    atomicOr(masks.at[first + grid.light_words + word / 32], 1u << word % 32);
}

#endif
