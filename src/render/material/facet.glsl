// What shadows need to know of the triangle under a pixel, whatever normal it is shaded with. It takes one word.
#ifndef ORIEL_RENDER_FACET_GLSL
#define ORIEL_RENDER_FACET_GLSL

#include "render/material/directions.glsl"

struct Facet {
    vec3 normal;         // of the side that is seen
    float bulge_pixels;  // how far above the triangle lies the smooth surface that its vertex normals describe
    float error_pixels;  // of its level of detail
};

// The normal has 11 bits a coordinate. The bulge has 6 and the error 4, both as square roots and rounded up.
const float facet_normal_steps = 1023;
const vec2 facet_steps = vec2(63, 15);
const vec2 facet_limits = vec2(64, 16);

uint pack_facet(Facet facet) {
    const uvec2 normal = uvec2(round((to_octahedron(facet.normal) + 1) * facet_normal_steps));
    const vec2 shares = clamp(vec2(facet.bulge_pixels, facet.error_pixels) / facet_limits, 0, 1);
    const uvec2 lengths = uvec2(ceil(sqrt(shares) * facet_steps - 0.1));
    return normal.x | normal.y << 11 | lengths.x << 22 | lengths.y << 28;
}

Facet unpack_facet(uint word) {
    const vec2 roots = vec2(word >> 22 & 0x3f, word >> 28) / facet_steps;
    const vec2 lengths = roots * roots * facet_limits;
    return Facet(from_octahedron(vec2(word & 0x7ff, word >> 11 & 0x7ff) / facet_normal_steps - 1), lengths.x,
                 lengths.y);
}

#endif
