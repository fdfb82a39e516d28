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

vec4 denoise(View view, ivec2 pixel, float depth) {
    const int side = int(pattern_side);
    const vec3 position = world_position(view, pixel, depth);
    const vec3 normal = facet_normal_at(p.screen, view, pixel);
    const float pixels_per_metre = 1 / pixel_size(view, view_distance(view, depth));
    float weights[2 * side - 1];
    [[unroll]] for (int i = 1 - side; i < side; ++i) {
        const ivec2 neighbour = pixel + i * p.step;
        float weight = i == 0 ? 1 : 0;
        if (i != 0 && all(lessThan(uvec2(neighbour), uvec2(view.size)))) {
            const float other = depth_at(p.screen, view, neighbour);
            const vec3 offset = (world_position(view, neighbour, other) - position) * pixels_per_metre;
            if (other > 0) weight = same_surface(offset, normal) * likeness(view, neighbour);
        }
        weights[i + side - 1] = weight;
    }

    vec4 sum = texelFetch(textures[p.source], view.atlas_offset + pixel, 0);
    float total = 1;
    // Two neighbours share each other place in the pattern. At an edge, the one that is left stands for both.
    [[unroll]] for (int i = 1; i < side; ++i) {
        vec2 pair = vec2(weights[i + side - 1] * (side - i), weights[i - 1] * i);
        pair /= clamp(pair.x + pair.y, 1, side);
        if (pair.x > 0) sum += pair.x * texelFetch(textures[p.source], view.atlas_offset + pixel + i * p.step, 0);
        if (pair.y > 0) {
            sum += pair.y * texelFetch(textures[p.source], view.atlas_offset + pixel + (i - side) * p.step, 0);
        }
        total += pair.x + pair.y;
    }
    return sum / total;
}

#endif
