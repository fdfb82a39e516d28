// Blends a tile that has only large sprites, and no more of them than threads. Once they are sorted, a pixel's slabs
// fill one after another, so each fragment is evaluated once and summed in registers. It needs so little shared memory
// that several workgroups can run on one core of a GPU.
#version 460

#include "render/core/noise.glsl"
#include "render/particles/drawn_tile.glsl"

struct SortedSprite {
    uint slot;
    float warped_depth;
};
shared int64_t sort_keys[tile_pixels];
shared SortedSprite sorted[tile_pixels];

// Slots differ from run to run, so equal depths go by what the sprites look like.
uint fingerprint_of(Sprite sprite, SpriteShape shape) {
    const uvec3 bits = scramble_cell(floatBitsToUint(vec3(sprite.center, sprite.alpha)));
    return scramble_cell(scramble_cell(bits ^ floatBitsToUint(sprite.light)) ^
                         floatBitsToUint(vec3(shape.noise_origin, shape.own_from_pixels.x)))
        .x;
}

// Each of the first `count` threads brings a sprite, whose place is the number of those before it.
void sort_sprites(uint slot, uint count) {
    const uint thread = gl_LocalInvocationIndex;
    const Sprite sprite = sprite_in(slot);
    const int64_t key = int64_t(sortable(floatBitsToInt(sprite.ahead))) << 32 |
                        int64_t(fingerprint_of(sprite, p.tables.shapes.at[slot]));
    sort_keys[thread] = key;
    barrier();
    if (thread < count) {
        uint place = 0;
        for (uint other = 0; other < count; ++other) place += uint(sort_keys[other] < key + int(other < thread));
        sorted[place] = SortedSprite(slot, warp(sprite.ahead));
    }
    barrier();
}

uint sorted_slot(uint index) {
    return min(sorted[index % tile_pixels].slot, p.tables.sprites.capacity - 1);  // see slot_at
}

vec2 fit_sorted_slabs(uint count, ivec2 pixel, vec2 window, vec2 depths) {
    vec3 moments = vec3(0);
    for (uint index = 0; index < count; ++index) {
        const uint slot = sorted_slot(index);
        const Sprite sprite = sprite_in(slot);
        const vec3 terms = depth_moments(sprite, place_in(sprite, p.tables.shapes.at[slot], pixel),
                                         (sorted[index].warped_depth - depths.x) * (1 / depths.y));
        if (hides(sprite) && is_within(window, sprite.ahead)) moments += terms;
    }
    return fit_slabs(moments, depths);
}

// `slab` holds weighted light and an absorbance, and `sum` the light so far and what passes.
void close_slab(vec4 slab, inout vec4 sum) {
    const float seen = pass_slab(slab.a, sum.a);
    sum.rgb += slab.rgb * seen;
}

// Returns the light of the sprites, and what passes them all.
vec4 blend_sorted(uint count, ivec2 pixel, vec2 window, float opaque, vec2 slab_terms) {
    vec4 sum = vec4(0, 0, 0, 1);
    int open = 0;
    vec4 nearer = vec4(0);
    vec4 farther = vec4(0);
    for (uint index = 0; index < count; ++index) {
        const uint slot = sorted_slot(index);
        const Sprite sprite = sprite_in(slot);
        vec4 color = large_fragment(sprite, p.tables.shapes.at[slot], pixel, opaque);
        if (!(color.a > 0) || !is_within(window, sprite.ahead)) continue;
        color = through_water(view, pixel, sprite.ahead, color);
        float share;
        const int slab = slab_at(slab_terms, sorted[index].warped_depth, share);
        if (slab > open) {
            close_slab(nearer, sum);
            if (slab > open + 1) close_slab(farther, sum);
            nearer = slab > open + 1 ? vec4(0) : farther;
            farther = vec4(0);
            open = slab;
        }
        const vec4 fragment = vec4(color.rgb, hides(sprite)) * weight_of(sprite, color.a);
        nearer += fragment * (1 - share);
        farther += fragment * share;
    }
    close_slab(nearer, sum);
    close_slab(farther, sum);
    return sum;
}

void main() {
    if (!open_tile()) return;
    const ivec2 pixel = own_pixel();
    const vec2 window = window_of(pixel);
    if (!survey_tile(window)) return;
    const uint count = larges.y - larges.x;
    sort_sprites(slot_at(min(larges.x + gl_LocalInvocationIndex, larges.y - 1)), count);
    const vec2 slab_terms = any_hides() ? fit_sorted_slabs(count, pixel, window, tile_depths()) : vec2(0);
    composite(pixel, blend_sorted(count, pixel, window, opaque_ahead(pixel), slab_terms));
}
