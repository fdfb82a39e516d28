// Bloom as a sum of ever wider blurs (after Jimenez 2014, "Next generation post processing in Call of Duty").
//
// Each level spans its whole view, also where halving left a remainder, and a texel stands for a tent. The share that
// ties a fine texel to a coarse one is the tent's mean over it, both down and up. Shares sum to 1 either way, so no
// light is lost or gained and an even picture stays even. The borders mirror.
#ifndef ORIEL_RENDER_BLOOM_GLSL
#define ORIEL_RENDER_BLOOM_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "gpu/heap.glsl"
#include "render/core/color.glsl"
#include "render/post/bloom_data.h"

// Each of this many octaves below the radius gets the same share of the light.
const float bloom_octaves = 6;

float widest_octave(BloomShape shape, ViewRow view) {
    return max(log2(shape.radius * view.size.y), 1);
}

// 0 if the view is too thin for any.
int last_bloom_level(BloomShape shape, ViewRow view) {
    const int fitting = max(findMSB(min(view.size.x, view.size.y)) - 1, 0);
    return min(min(int(ceil(widest_octave(shape, view))), fitting), shape.levels);
}

float share_beyond(BloomShape shape, ViewRow view, int level) {
    if (level >= last_bloom_level(shape, view)) return 0;
    return level == 0 ? 1 : clamp((widest_octave(shape, view) - level) / bloom_octaves, 0, 1);
}

float level_share(BloomShape shape, ViewRow view, int level) {
    return share_beyond(shape, view, level - 1) - share_beyond(shape, view, level);
}

// The part of some exposed light that is spread.
vec3 glowing(BloomShape shape, vec3 light) {
    const float peak = peak_of(light);
    return peak > 0 ? light * (max(min(peak, shape.ceiling) - shape.threshold, 0) / peak) : vec3(0);
}

// The area of a tent of width 2 up to a distance from its middle, less a half.
vec2 tent_integral(vec2 distance) {
    const vec2 within = clamp(distance, -1, 1);
    return within - within * abs(within) / 2;
}

// Along each axis, the area of a coarse texel's tent that lies over a fine texel.
vec2 tent_over(ivec2 fine, ivec2 coarse, ivec2 fine_size, ivec2 coarse_size) {
    const ivec2 start = 2 * fine * coarse_size - (2 * coarse + 1) * fine_size;
    const vec2 unit = 0.5 / fine_size;
    return tent_integral((start + 2 * coarse_size) * unit) - tent_integral(start * unit);
}

// With a constant number of taps each way, all are read before any is waited for.
vec3 enlarged_by(uint sums, ViewRow view, int level, ivec2 fine, const int taps) {
    const ivec2 fine_size = view.size >> (level - 1);
    const ivec2 size = view.size >> level;
    const ivec2 first = (2 * fine * size + fine_size) / (2 * fine_size) - 1;
    vec2 shares[3];
    [[unroll]] for (int tap = 0; tap < 3; ++tap)
        shares[tap] = tent_over(fine, first + tap, fine_size, size) * fine_size / size;
    vec3 sum = vec3(0);
    [[unroll]] for (int tap = 0; tap < 9; ++tap) {
        const ivec2 step = ivec2(tap % 3, tap / 3);
        if (max(step.x, step.y) >= taps) continue;
        const ivec2 texel = (view.atlas_offset >> level) + clamp(first + step, ivec2(0), size - 1);
        sum += shares[step.x].x * shares[step.y].y * texelFetch(textures[sums], texel, level - 1).rgb;
    }
    return sum;
}

// A level of the sums, at a texel of the next finer one.
vec3 enlarged(uint sums, ViewRow view, int level, ivec2 fine) {
    const bool halves_evenly = (view.size >> (level - 1)) % 2 == ivec2(0);
    return halves_evenly ? enlarged_by(sums, view, level, fine, 2) : enlarged_by(sums, view, level, fine, 3);
}

#endif
