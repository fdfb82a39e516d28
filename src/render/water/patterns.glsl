// Gusts and foam.
#ifndef ORIEL_RENDER_WATER_PATTERNS_GLSL
#define ORIEL_RENDER_WATER_PATTERNS_GLSL

#include "render/core/noise.glsl"
#include "render/water/waves.glsl"

// From -1 to 1, with cells of `size` metres, a power of two. It fades to 0 as they shrink to a pixel.
float water_noise(vec2 point, float size, float pixel_metres) {
    const float kept = 1 - smoothstep(0.3, 1.2, pixel_metres / size);
    if (kept == 0) return 0;
    // Whole numbers turn the lattice off the axes and keep its period.
    const vec2 place = mat2(2, 1, -1, 2) * point / (2 * size);
    const ivec2 cell = ivec2(floor(place));
    const int mask = int(water_pattern_period / (2 * size)) - 1;
    const vec2 share = smoothstep(0, 1, fract(place));
    vec4 corners;
    for (int i = 0; i < 4; ++i) corners[i] = random_at(ivec3(cell + ivec2(i & 1, i >> 1) & mask, mask)).x;
    const vec2 rows = mix(corners.xz, corners.yw, share.x);
    return (mix(rows.x, rows.y, share.y) * 2 - 1) * kept;
}

// What multiplies the ripples at a point.
float gust_at(WaterBody body, vec2 point, float pixel_metres) {
    if (body.gusts == 0) return 1;
    point = on_water(body, point) + body.gust_origin;
    const float noise = 0.6 * water_noise(point, 64, pixel_metres / 2) +
                        0.5 * water_noise(point, 16, pixel_metres / 2) + 0.25 * water_noise(point, 4, pixel_metres / 2);
    return mix(1, 2.2 * smoothstep(-0.15, 0.55, noise), body.gusts);
}

// What multiplies the glints; 1 on average. Waves too fine to show still flash one by one, here in cells of about a
// pixel.
float glitter_at(WaterBody body, vec2 point, float pixel_metres, float lost_slope) {
    const float level = log2(pixel_metres);
    if (lost_slope == 0 || level > 4) return 1;
    float flashes = 0;
    for (int coarser = 0; coarser < 2; ++coarser) {
        const int octave = max(int(floor(level)), -8) + coarser;
        const ivec2 cell = ivec2(floor(ldexp(on_water(body, point) + body.pattern_origin, ivec2(-octave))));
        const vec3 chances = random_at(ivec3(cell & (int(water_pattern_period) << 8 >> octave + 8) - 1, octave));
        const float swing = 0.5 + 0.5 * sin(full_turn * (chances.x + body.beat * floor(16 + 32 * chances.y)));
        const float mean_of_power = 0.1964;
        flashes += pow(max(swing, 1e-4), 8) / mean_of_power * (coarser == 1 ? fract(level) : 1 - fract(level));
    }
    return mix(1, flashes, 0.9 * smoothstep(0, 0.002, lost_slope) * (1 - smoothstep(0, 4, level)));
}

// The share of a pixel that foam covers. Thin foam is a lace along the noise's zeros, whose holes close as it thickens.
float foam_cover(WaterBody body, vec2 point, float pixel_metres, float thickness) {
    if (thickness <= 0) return 0;
    point = on_water(body, point) + body.pattern_origin;
    const float patches = water_noise(point, 1, pixel_metres);
    const float lace =
        abs(water_noise(point + 0.2 * patches, 0.25, pixel_metres) + 0.5 * water_noise(point, 0.0625, pixel_metres));
    const float bubbles = water_noise(point, 0.015625, pixel_metres);
    thickness = clamp(thickness * (1 + 0.8 * patches), 0, 1);
    const float near = smoothstep(0, 0.35, thickness * 1.1 - lace + 0.12 * bubbles) * min(3 * thickness, 1);
    return mix(near, thickness * thickness * (2 - thickness), smoothstep(0.03, 0.2, pixel_metres));
}

// Bands of it run up the shore. `depth` is that of the water there.
float shore_foam(WaterBody body, vec2 point, float pixel_metres, float depth) {
    const float shallowness = 1 - depth / body.foam_depth;
    if (shallowness <= 0 || body.foam == 0) return 0;
    const float phase = 2 * shallowness - 7 * body.beat +
                        0.6 * water_noise(on_water(body, point) + body.pattern_origin, 4, pixel_metres);
    const float stirred = min(body.slope * 10, 1);
    return body.foam * stirred * shallowness * (0.6 + 0.6 * shallowness + 0.35 * sin(full_turn * phase));
}

// Crests break where they squeeze the surface most, and a river where it is steep.
float crest_foam(WaterBody body, Swell swell) {
    return 1.6 * body.foam * (smoothstep(0.3, 0.75, swell.crowding) + smoothstep(0.03, 0.4, length(body.gradient)));
}

#endif
