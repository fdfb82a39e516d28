// The filters that follow a search. They stay on the pixel's own surface.
#ifndef ORIEL_RENDER_AMBIENT_DENOISE_GLSL
#define ORIEL_RENDER_AMBIENT_DENOISE_GLSL

#include "gpu/heap.glsl"
#include "render/screen_space/search.glsl"

// With a thread for each pixel rather than each traced_pixel, it spreads what they found.
layout(constant_id = 3) const bool spreads = false;

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    DenoiseParameters p;
};

// How far a neighbour's result holds for this pixel, beyond lying on its surface; negative if it has none. The shader
// defines it.
float likeness(ViewRow view, ivec2 neighbour);

struct Middle {
    vec3 position;
    vec3 normal;
    float pixels_per_metre;
};

Middle middle_at(ViewRow view, ivec2 pixel, float depth) {
    return Middle(world_position(view, pixel, depth), geometric_normal_at(p.screen, view, pixel),
                  1 / pixel_size(view, view_distance(view, depth)));
}

// A near neighbour may lie round a bend, but a far one must be in the same plane. One on another surface still gets
// `least`, or less if it is many pixels away in depth.
float weigh(ViewRow view, Middle middle, ivec2 neighbour, float least) {
    const float depth = depth_at(p.screen, view, neighbour);
    const float alike = likeness(view, neighbour);
    const vec3 offset = (world_position(view, neighbour, depth) - middle.position) * middle.pixels_per_metre;
    const float distance = length(offset);
    const float tolerance = max(2 - 0.08 * distance, 0.1 + 0.003 * distance);
    const float same_surface = clamp(2 - abs(dot(offset, middle.normal)) / tolerance, 0, 1);
    return depth > 0 && alike >= 0 ? same_surface * alike + (least > 0 ? least / (1 + distance * distance / 256) : 0)
                                   : 0;
}

const int side = int(pattern_side);
const int middle_tap = side - 1;
const int tap_count = 2 * side - 1;

// One direction of a box of four traced_pixels, which cancels the pattern, blurred by another. Where w is 0, so is the
// rest. A neighbour without weight may hold anything.
vec4 denoise(ViewRow view, ivec2 traced_pixel, float depth) {
    vec4 found[tap_count];
    ivec2 neighbours[tap_count];
    bool any_found = false;
    [[unroll]] for (int tap = 0; tap < tap_count; ++tap) {
        neighbours[tap] = clamp(traced_pixel + (tap - middle_tap) * p.step, ivec2(0), last_traced_pixel(view));
        found[tap] = texelFetch(textures[p.source], view.atlas_offset + neighbours[tap], 0);
        any_found = any_found || found[tap].w > 0;
    }
    if (!any_found) return vec4(0);

    const Middle middle = middle_at(view, pixel_of(traced_pixel), depth);
    float weights[tap_count];
    [[unroll]] for (int tap = 0; tap < tap_count; ++tap) {
        const float weight = tap == middle_tap ? 0 : weigh(view, middle, pixel_of(neighbours[tap]), 0);
        weights[tap] = neighbours[tap] == traced_pixel + (tap - middle_tap) * p.step ? weight : 0;
    }
    vec4 sum = found[middle_tap];
    float total = 1;
    // Two neighbours share each other place in the pattern. At an edge, the one that is left stands for both.
    [[unroll]] for (int i = 1; i < side; ++i) {
        vec2 pair = vec2(weights[middle_tap + i] * (side - i), weights[i - 1] * i);
        pair /= clamp(pair.x + pair.y, 1, side);
        if (pair.x > 0) sum += pair.x * found[middle_tap + i];
        if (pair.y > 0) sum += pair.y * found[i - 1];
        total += pair.x + pair.y;
    }
    return sum.w > 0 ? sum / total : vec4(0);
}

// Between the four nearest traced_pixels. A thing so thin that none is on it takes after those near it in depth.
vec4 spread(ViewRow view, ivec2 pixel, float depth) {
    vec4 found[4];
    ivec2 neighbours[4];
    bool any_found = false;
    [[unroll]] for (int tap = 0; tap < 4; ++tap) {
        neighbours[tap] =
            clamp((pixel >> 1) + ivec2(tap & 1, tap >> 1) * (2 * (pixel & 1) - 1), ivec2(0), last_traced_pixel(view));
        found[tap] = texelFetch(textures[p.source], view.atlas_offset + neighbours[tap], 0);
        any_found = any_found || found[tap].w > 0;
    }
    if (!any_found) return vec4(0);

    const Middle middle = middle_at(view, pixel, depth);
    const float stray_weight = 0.02;
    vec4 sum = vec4(0);
    float total = 0;
    [[unroll]] for (int tap = 0; tap < 4; ++tap) {
        const float weight = vec4(9, 3, 3, 1)[tap] * weigh(view, middle, pixel_of(neighbours[tap]), stray_weight);
        if (weight > 0) sum += weight * found[tap];
        total += weight;
    }
    return sum.w > 0 ? sum / max(total, stray_weight / 8) : vec4(0);
}

ivec2 own_pixel() {
    return spreads ? ivec2(gl_GlobalInvocationID.xy) : pixel_of(ivec2(gl_GlobalInvocationID.xy));
}

vec4 filtered(ViewRow view, float depth) {
    const ivec2 thread = ivec2(gl_GlobalInvocationID.xy);
    return spreads ? spread(view, thread, depth) : denoise(view, thread, depth);
}

#endif
