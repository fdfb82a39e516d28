// Blends the sprites of a tile, in any order. Each pixel sums their absorbance by slab, and then sums each one's light
// by what the slabs before it let through. All sums are whole numbers, so they do not depend on the order. A thread
// takes a speck and its 3x3 pixels, or its own pixel of every large sprite.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "render/particles/drawn_tile.glsl"

const float absorbance_unit = 1 << 18;
const uint most_absorbance = 1u << 31;
const float light_unit = 1 << 24;
const float moment_unit = 1 << 30;

shared uint slabs[slab_count][tile_pixels];  // absorbances, and later the bits of each slab's weight
shared uint light_words[3][2][tile_pixels];
shared vec2 windows[tile_pixels];     // see is_within
shared vec2 slab_terms[tile_pixels];  // see fit_slabs

bool is_in_window(uint thread, float ahead) {
    return is_within(windows[thread], ahead);
}

vec2 choose_slabs(ivec2 pixel) {
    const vec2 depths = tile_depths();
    i64vec3 moments = i64vec3(0);
    for (uint entry = larges.x; entry < larges.y; ++entry) {
        const uint slot = slot_at(entry);
        const Sprite sprite = sprite_in(slot);
        if (!hides(sprite) || !is_in_window(gl_LocalInvocationIndex, sprite.ahead)) continue;
        const vec2 place = place_in(sprite, p.tables.shapes.at[slot], pixel);
        moments += ivec3(depth_moments(sprite, place, (warp(sprite.ahead) - depths.x) / depths.y) * moment_unit);
    }
    return fit_slabs(vec3(moments) / moment_unit, depths);
}

void add_absorbance(uint thread, int slab, float absorbance, float dither) {
    const uint before = atomicAdd(slabs[slab][thread], uint(absorbance * absorbance_unit + dither));
    if (before > most_absorbance) atomicMin(slabs[slab][thread], most_absorbance);
}

// Returns what passes them all.
float weigh_slabs(uint thread) {
    float through = 1;
    [[unroll]] for (int slab = 0; slab < slab_count; ++slab) {
        const float absorbance = min(slabs[slab][thread], most_absorbance) / absorbance_unit;
        slabs[slab][thread] = floatBitsToUint(pass_slab(absorbance, through));
    }
    return through;
}

void add_light(uint thread, vec3 light, float dither) {
    [[unroll]] for (int channel = 0; channel < 3; ++channel) {
        const uvec2 words = unpackUint2x32(uint64_t(light[channel] * light_unit + dither));
        const uint before = atomicAdd(light_words[channel][0][thread], words.x);
        const uint high = words.y + uint(before + words.x < before);
        if (high != 0) atomicAdd(light_words[channel][1][thread], high);
    }
}

void take_fragment(bool sums_light, ivec2 local, Sprite sprite, vec4 color) {
    const uint thread = local.y * particle_tile_size + local.x;
    color = through_water(view, corner + local, sprite.ahead, color);
    const float dither = (floatBitsToUint(sprite.center.x) & 255) / 256.0;  // so that the faintest still add up
    if (!any_hides()) {
        add_light(thread, color.rgb * color.a, dither);
        return;
    }
    float share;
    const int slab = slab_at(slab_terms[thread], warp(sprite.ahead), share);
    const float absorbance = weight_of(sprite, color.a);
    if (sums_light) {
        const float weight = mix(uintBitsToFloat(slabs[slab][thread]), uintBitsToFloat(slabs[slab + 1][thread]), share);
        add_light(thread, color.rgb * (absorbance * weight), dither);
    } else {
        add_absorbance(thread, slab, absorbance * (1 - share), dither);
        add_absorbance(thread, slab + 1, absorbance * share, dither);
    }
}

void take_specks(bool sums_light) {
    for (uint entry = specks.x + gl_LocalInvocationIndex; entry < specks.y; entry += tile_pixels) {
        const Sprite sprite = sprite_in(slot_at(entry));
        if (!sums_light && !hides(sprite)) continue;
        const vec2 center = sprite.center - corner;
        [[unroll]] for (int i = 0; i < 9; ++i) {
            const ivec2 local = ivec2(floor(center)) + ivec2(i % 3, i / 3) - 1;
            if (max(uint(local.x), uint(local.y)) >= particle_tile_size) continue;
            if (!is_in_window(local.y * particle_tile_size + local.x, sprite.ahead)) continue;
            const float weight = speck_weight(local.x + 0.5 - center.x) * speck_weight(local.y + 0.5 - center.y);
            take_fragment(sums_light, local, sprite, vec4(sprite.light, sprite.alpha * weight));
        }
    }
}

void take_larges(bool sums_light, ivec2 pixel, float opaque) {
    for (uint entry = larges.x; entry < larges.y; ++entry) {
        const uint slot = slot_at(entry);
        const Sprite sprite = sprite_in(slot);
        if ((!sums_light && !hides(sprite)) || !is_in_window(gl_LocalInvocationIndex, sprite.ahead)) continue;
        const vec4 color = large_fragment(sprite, p.tables.shapes.at[slot], pixel, opaque);
        if (color.a > 0) take_fragment(sums_light, pixel - corner, sprite, color);
    }
}

vec3 summed_light(uint thread) {
    vec3 light;
    [[unroll]] for (int channel = 0; channel < 3; ++channel) {
        light[channel] = float(packUint2x32(uvec2(light_words[channel][0][thread], light_words[channel][1][thread])));
    }
    return light / light_unit;
}

void main() {
    if (!open_tile()) return;
    const uint thread = gl_LocalInvocationIndex;
    const ivec2 pixel = own_pixel();
    [[unroll]] for (int word = 0; word < 6; ++word)
        light_words[word / 2][word % 2][thread] = 0;
    windows[thread] = window_of(pixel);
    if (!survey_tile(windows[thread])) return;

    const float opaque = opaque_ahead(pixel);
    float through = 1;
    if (any_hides()) {
        slab_terms[thread] = choose_slabs(pixel);
        [[unroll]] for (int slab = 0; slab < slab_count; ++slab)
            slabs[slab][thread] = 0;
        barrier();
        take_specks(false);
        take_larges(false, pixel, opaque);
        barrier();
        through = weigh_slabs(thread);
        barrier();
    }
    take_specks(true);
    take_larges(true, pixel, opaque);
    barrier();
    composite(pixel, vec4(summed_light(thread), through));
}
