// Noise that repeats after `period` cells along each axis.
#ifndef ORIEL_RENDER_SKY_TILING_NOISE_GLSL
#define ORIEL_RENDER_SKY_TILING_NOISE_GLSL

#include "render/core/noise.glsl"

// `period` is a power of two.
vec3 random_in_tile(ivec3 cell, int period) {
    return random_at((cell & (period - 1)) + period);
}

// From 0 to 1.
float value_noise(vec3 point, int period) {
    const vec3 cell = floor(point);
    const vec3 fade = smoothstep(0, 1, point - cell);
    float sum = 0;
    for (int index = 0; index < 8; ++index) {
        const ivec3 corner = ivec3(index, index >> 1, index >> 2) & 1;
        const vec3 weights = mix(1 - fade, fade, corner);
        sum += random_in_tile(ivec3(cell) + corner, period).x * weights.x * weights.y * weights.z;
    }
    return sum;
}

// 1 at scattered points, and 0 a cell away from all of them (Worley 1996, "A cellular texture basis function").
float billow_noise(vec3 point, int period) {
    const vec3 cell = floor(point);
    float nearest = 1;
    for (int index = 0; index < 27; ++index) {
        const ivec3 step = ivec3(index, index / 3, index / 9) % 3 - 1;
        const vec3 offset = cell - point + step + random_in_tile(ivec3(cell) + step, period);
        nearest = min(nearest, dot(offset, offset));
    }
    return 1 - nearest;
}

#endif
