// Reading a view's picture, blurred. Each view is halved from its own corner and filtered here, not by a sampler, so
// that its neighbours in the atlas change nothing.
#ifndef ORIEL_RENDER_BLUR_PYRAMID_GLSL
#define ORIEL_RENDER_BLUR_PYRAMID_GLSL

#include "gpu/heap.glsl"
#include "render/core/blur_pyramid_data.h"

int coarsest_level(ViewRow view) {
    return min(findMSB(min(view.size.x, view.size.y)), max_blur_level);
}

ivec2 pyramid_place(ViewRow view, ivec2 texel, int level) {
    return (view.atlas_offset >> level) + clamp(texel, ivec2(0), (view.size >> level) - 1);
}

vec4 pyramid_texel(BlurPyramidImages pyramid, ViewRow view, ivec2 texel, int level) {
    const ivec2 place = pyramid_place(view, texel, level);
    return level == 0 ? texelFetch(textures[pyramid.sharp], place, 0)
                      : texelFetch(textures[pyramid.blurred], place, level - 1);
}

vec4 pyramid_level(BlurPyramidImages pyramid, ViewRow view, vec2 point, int level) {
    const vec2 place = point / (1 << level) - 0.5;
    const ivec2 first = ivec2(floor(place));
    const vec2 share = place - first;
    return mix(mix(pyramid_texel(pyramid, view, first, level), pyramid_texel(pyramid, view, first + ivec2(1, 0), level),
                   share.x),
               mix(pyramid_texel(pyramid, view, first + ivec2(0, 1), level),
                   pyramid_texel(pyramid, view, first + 1, level), share.x),
               share.y);
}

// The picture around a point, where pixel (0, 0) has its centre at (0.5, 0.5), under a bell whose standard deviation is
// about `sigma_pixels`.
vec4 sample_blurred(BlurPyramidImages pyramid, ViewRow view, vec2 point, float sigma_pixels) {
    const float variance_of_a_texel = 0.75;
    const float level = min(log2(1 + sigma_pixels * sigma_pixels / variance_of_a_texel) / 2, coarsest_level(view));
    const vec4 sharper = pyramid_level(pyramid, view, point, int(level));
    if (fract(level) == 0) return sharper;
    return mix(sharper, pyramid_level(pyramid, view, point, int(level) + 1), (exp2(2 * fract(level)) - 1) / 3);
}

#endif
