// Light from a world's environment, by the split sum of Karis 2013, "Real shading in Unreal Engine 4".
#ifndef ORIEL_RENDER_ENVIRONMENT_GLSL
#define ORIEL_RENDER_ENVIRONMENT_GLSL

#include "gpu/heap.glsl"
#include "render/core/directions.glsl"
#include "render/light/light_data.h"

// The centre of a panorama is +X, and v is 0 straight up.
vec3 panorama_direction(vec2 place) {
    const vec2 angles = (place - vec2(0.5, 0)) * vec2(2 * pi, pi);
    return vec3(cos(angles.x) * sin(angles.y), cos(angles.y), sin(angles.x) * sin(angles.y));
}

// atan(y, x) to 0.00002 radians, and 0 at the origin, in half the instructions. The polynomial is that of Hastings
// 1955, "Approximations for digital computers".
float quick_atan(float y, float x) {
    const float ratio = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-30);
    const float square = ratio * ratio;
    const float higher = 0.19354346 + square * (-0.11643287 + square * (0.05265332 - square * 0.0117212));
    const float in_octant = ratio * (0.99997726 + square * (-0.33262347 + square * higher));
    const float in_quadrant = abs(y) > abs(x) ? pi / 2 - in_octant : in_octant;
    const float in_half = x < 0 ? pi - in_quadrant : in_quadrant;
    return y < 0 ? -in_half : in_half;
}

vec2 panorama_place(WorldLighting world, vec3 direction) {
    if (world.is_z_up != 0) direction = vec3(direction.x, direction.z, -direction.y);
    return vec2(fract(0.5 + quick_atan(direction.z, direction.x) / (2 * pi) + world.turn),
                quick_atan(length(direction.xz), direction.y) / pi);
}

vec3 sample_panorama(uint image, vec2 place, float blur_radians) {
    const float level = log2(max(blur_radians * textureSize(textures[nonuniformEXT(image)], 0).x / (2 * pi), 1));
    return textureLod(nonuniformEXT(sampler2D(textures[nonuniformEXT(image)], samplers[panorama_sampler])), place,
                      level)
        .rgb;
}

vec3 sample_band(WorldLighting world, vec2 place, uint band) {
    const vec2 size = textureSize(textures[nonuniformEXT(world.prefiltered)], 0);
    const uint finest_rows = uint(size.x) / 2;
    const vec2 texel = place * vec2(2, 1) * band_rows(finest_rows, band) + vec2(0, band_top(finest_rows, band)) + 0.5;
    return textureLod(nonuniformEXT(sampler2D(textures[nonuniformEXT(world.prefiltered)], samplers[clamp_sampler])),
                      texel / size, 0)
        .rgb;
}

// What a band weighs light by: GGX's distribution times the cosine, with the eye on the normal.
float band_lobe(float cosine, float alpha) {
    const float ratio = alpha * alpha / ((1 - cosine) + alpha * alpha * (1 + cosine));
    return max(cosine, 0) * ratio * ratio;
}

// Of a texel of the panorama. The sun's highlight comes from its directional light.
vec3 without_sun(WorldLighting world, vec3 texel) {
    return world.sunless_ceiling > 0 ? min(texel, world.sunless_ceiling) : texel;
}

vec3 sample_lobe(WorldLighting world, vec3 direction, float alpha) {
    const vec2 place = panorama_place(world, direction);
    const float width = alpha / finest_band_alpha;
    const float band = log2(max(width, 1));
    const uint sharper = min(uint(band), band_count - 2);
    const vec3 near = sample_band(world, place, sharper);
    // A lobe's tails grow with the square of its width, and around a sun the tails are what shows.
    if (width < 1)
        return mix(without_sun(world, sample_panorama(world.panorama, place, 2 * alpha)), near, width * width);
    return mix(near, sample_band(world, place, sharper + 1), (exp2(2 * (band - sharper)) - 1) / 3);
}

#endif
