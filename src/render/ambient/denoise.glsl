// One direction of the filter that follows a search. Its weights are a box of four pixels, which cancels the pattern,
// blurred by another. It stays on the pixel's own surface.
#ifndef ORIEL_RENDER_AMBIENT_DENOISE_GLSL
#define ORIEL_RENDER_AMBIENT_DENOISE_GLSL

#include "gpu/heap.glsl"
#include "render/ambient/screen.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    DenoiseParameters p;
};

// How far a neighbour's result holds for this pixel, beyond lying on its surface. The shader defines it.
float likeness(View view, ivec2 neighbour);

// `offset` is in pixel widths. A near neighbour may lie round a bend, but a far one must be in the same plane.
float same_surface(vec3 offset, vec3 normal) {
    const float distance = length(offset);
    const float tolerance = max(2 - 0.08 * distance, 0.1 + 0.003 * distance);
    return clamp(2 - abs(dot(offset, normal)) / tolerance, 0, 1);
}

const int side = int(pattern_side);
const int middle = side - 1;
const int tap_count = 2 * side - 1;

float[tap_count] weigh_neighbours(View view, ivec2 pixel, float depth) {
    const vec3 position = world_position(view, pixel, depth);
    const vec3 normal = facet_normal_at(p.screen, view, pixel);
    const float pixels_per_metre = 1 / pixel_size(view, view_distance(view, depth));
    float weights[tap_count];
    [[unroll]] for (int tap = 0; tap < tap_count; ++tap) {
        const ivec2 neighbour = pixel + (tap - middle) * p.step;
        weights[tap] = 0;
        if (tap == middle || any(greaterThanEqual(uvec2(neighbour), uvec2(view.size)))) continue;
        const float other = depth_at(p.screen, view, neighbour);
        const vec3 offset = (world_position(view, neighbour, other) - position) * pixels_per_metre;
        if (other > 0) weights[tap] = same_surface(offset, normal) * likeness(view, neighbour);
    }
    return weights;
}

// Where w is 0, so is the rest. A neighbour without weight may hold anything.
vec4 denoise(View view, ivec2 pixel, float depth) {
    vec4 found[tap_count];
    bool any_found = false;
    [[unroll]] for (int tap = 0; tap < tap_count; ++tap) {
        const ivec2 neighbour = clamp(pixel + (tap - middle) * p.step, ivec2(0), view.size - 1);
        found[tap] = texelFetch(textures[p.source], view.atlas_offset + neighbour, 0);
        any_found = any_found || found[tap].w > 0;
    }
    if (!any_found) return vec4(0);

    const float weights[tap_count] = weigh_neighbours(view, pixel, depth);
    vec4 sum = found[middle];
    float total = 1;
    // Two neighbours share each other place in the pattern. At an edge, the one that is left stands for both.
    [[unroll]] for (int i = 1; i < side; ++i) {
        vec2 pair = vec2(weights[middle + i] * (side - i), weights[i - 1] * i);
        pair /= clamp(pair.x + pair.y, 1, side);
        if (pair.x > 0) sum += pair.x * found[middle + i];
        if (pair.y > 0) sum += pair.y * found[i - 1];
        total += pair.x + pair.y;
    }
    return sum.w > 0 ? sum / total : vec4(0);
}

#endif
