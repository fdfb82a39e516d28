// What a quad shows in one pixel.
#ifndef ORIEL_RENDER_OVERLAY_QUAD_GLSL
#define ORIEL_RENDER_OVERLAY_QUAD_GLSL

#include "gpu/heap.glsl"
#include "render/overlay/overlay_data.h"

const int most_widget_taps = 4;  // each way

struct QuadPoint {
    vec2 place;      // from 0 to 1 within it
    mat2 gradients;  // of that, to the right and down
    vec2 widths;     // of a pixel, along each of its sides
};

// False where the ray meets its plane behind the eye.
bool find_point(PlacedQuad placed, vec3 pixel, out QuadPoint point) {
    const float q = dot(placed.q, pixel);
    point.place = vec2(dot(placed.u, pixel), dot(placed.v, pixel)) / q;
    const vec2 u = (placed.u.xy - point.place.x * placed.q.xy) / q;
    const vec2 v = (placed.v.xy - point.place.y * placed.q.xy) / q;
    point.gradients = mat2(u.x, v.x, u.y, v.y);
    point.widths = vec2(length(u), length(v));
    return q > 0;
}

// Whether it may reach a square of pixels.
bool touches(PlacedQuad placed, vec2 middle, float half_side) {
    const vec3 pixel = vec3(middle - placed.corner, 1);
    const vec3 edges[4] = vec3[](placed.u, placed.v, placed.q - placed.u, placed.q - placed.v);
    for (int index = 0; index < 4; ++index) {
        if (dot(edges[index], pixel) + (abs(edges[index].x) + abs(edges[index].y)) * half_side < 0) return false;
    }
    return true;
}

// The share of the pixel that lies within its four sides.
float within_sides(QuadPoint point) {
    const vec2 shares =
        clamp(point.place / point.widths + 0.5, 0, 1) - clamp((point.place - 1) / point.widths + 0.5, 0, 1);
    return shares.x * shares.y;
}

// Of a box or a glyph, in the unit of its terms.
float pixel_width(PlacedQuad quad, QuadPoint point) {
    return dot(point.widths, quad.terms.xy) / 2;
}

// `cover` is what lies within its sides.
float box_cover(PlacedQuad quad, QuadPoint point, float cover) {
    const vec2 beyond = (abs(point.place - 0.5) - 0.5) * quad.terms.xy + quad.terms.z;
    const float inside = quad.terms.z - length(max(beyond, 0)) - min(max(beyond.x, beyond.y), 0);
    const float pixel = pixel_width(quad, point);
    if (quad.terms.z > 0 && min(beyond.x, beyond.y) > 0) cover = min(cover, clamp(inside / pixel + 0.5, 0, 1));
    return quad.terms.w > 0 ? max(cover - clamp((inside - quad.terms.w) / pixel + 0.5, 0, 1), 0) : cover;
}

// A border follows the plain field, whose corners are round.
float glyph_cover(PlacedQuad quad, QuadPoint point) {
    const vec4 stored = textureLod(
        nonuniformEXT(sampler2D(textures[nonuniformEXT(quad.image)], samplers[clamp_sampler])), point.place, 0);
    const vec4 field = stored * 2 - 1;
    // The field ends, so far away an edge is kept sharper than a pixel.
    const float sharpness = max(quad.terms.z / pixel_width(quad, point), 0.5 / (1 - quad.terms.w));
    const float median = max(min(field.r, field.g), min(max(field.r, field.g), field.b));
    return clamp((quad.terms.w > 0 ? field.a + quad.terms.w : median) * sharpness + 0.5, 0, 1);
}

// Filtered here, since a sampler's rounding would depend on what else the atlas holds.
vec4 widget_texel(PlacedQuad quad, vec2 place) {
    const vec2 last = quad.terms.zw - 1;
    const vec2 texel = clamp(place * quad.terms.zw - 0.5, vec2(0), last);
    vec4 corners[4];
    for (int corner = 0; corner < 4; ++corner) {
        const vec2 at = min(floor(texel) + vec2(corner % 2, corner / 2), last);
        corners[corner] = texelFetch(textures[nonuniformEXT(quad.image)], ivec2(quad.terms.xy + at), 0);
    }
    const vec2 share = fract(texel);
    return mix(mix(corners[0], corners[1], share.x), mix(corners[2], corners[3], share.x), share.y);
}

// The atlas has no mips, so a far widget takes several taps.
vec4 widget_color(PlacedQuad quad, QuadPoint point) {
    const vec2 size = quad.terms.zw;
    const vec2 texels = vec2(length(point.gradients[0] * size), length(point.gradients[1] * size));
    const ivec2 taps = ivec2(clamp(ceil(texels - 0.25), 1, most_widget_taps));
    vec4 sum = vec4(0);
    for (int tap = 0; tap < taps.x * taps.y; ++tap) {
        const vec2 place = point.place + point.gradients * ((vec2(tap % taps.x, tap / taps.x) + 0.5) / taps - 0.5);
        sum += widget_texel(quad, place);
    }
    return sum / (taps.x * taps.y);
}

// Premultiplied. `cover` is what lies within its sides. All threads of a group take the same quad.
vec4 quad_color(PlacedQuad quad, QuadPoint point, float cover) {
    const vec4 color = quad.color;
    switch (quad.flags & quad_kind_mask) {
        case quad_box:
            return color * box_cover(quad, point, cover);
        case quad_image: {
            const vec4 texel =
                textureGrad(nonuniformEXT(sampler2D(textures[nonuniformEXT(quad.image)], samplers[clamp_sampler])),
                            point.place, point.gradients[0], point.gradients[1]);
            return color * vec4(texel.rgb, 1) * (texel.a * cover);
        }
        case quad_glyph:
            return color * (glyph_cover(quad, point) * cover);
        case quad_widget:
            return widget_color(quad, point) * cover;
        case quad_triangle: {
            // Neighbours overlap by a hair, since rounding would else leave holes between them.
            const vec3 weights = vec3(point.place, 1 - point.place.x - point.place.y);
            return min(min(weights.x, weights.y), weights.z) >= -1e-6 ? color : vec4(0);
        }
    }
    return color * cover;
}

#endif
