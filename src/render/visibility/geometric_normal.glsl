// What shadows need to know of the triangle under a pixel, whatever normal it is shaded with. It takes one word.
#ifndef ORIEL_RENDER_GEOMETRIC_NORMAL_GLSL
#define ORIEL_RENDER_GEOMETRIC_NORMAL_GLSL

#include "render/core/directions.glsl"

struct GeometricNormal {
    vec3 normal;         // of the side that is seen
    float bulge_pixels;  // how far above the triangle lies the smooth surface that its vertex normals describe
    float error_pixels;  // of its level of detail
};

// The normal has 11 bits a coordinate. The bulge has 6 and the error 4, both as square roots and rounded up.
const float packed_normal_steps = 1023;
const vec2 packed_length_steps = vec2(63, 15);
const vec2 packed_length_limits = vec2(64, 16);

uint pack_geometric_normal(GeometricNormal geometric) {
    const uvec2 normal = uvec2(round((to_octahedron(geometric.normal) + 1) * packed_normal_steps));
    const vec2 shares = clamp(vec2(geometric.bulge_pixels, geometric.error_pixels) / packed_length_limits, 0, 1);
    const uvec2 lengths = uvec2(ceil(sqrt(shares) * packed_length_steps - 0.1));
    return normal.x | normal.y << 11 | lengths.x << 22 | lengths.y << 28;
}

GeometricNormal unpack_geometric_normal(uint word) {
    const vec2 roots = vec2(word >> 22 & 0x3f, word >> 28) / packed_length_steps;
    const vec2 lengths = roots * roots * packed_length_limits;
    return GeometricNormal(from_octahedron(vec2(word & 0x7ff, word >> 11 & 0x7ff) / packed_normal_steps - 1), lengths.x,
                           lengths.y);
}

#endif
