// What shadows need to know of the triangle under a pixel, whatever normal it is shaded with. It takes one word.
#ifndef ORIEL_RENDER_FACET_GLSL
#define ORIEL_RENDER_FACET_GLSL

#include "render/material/directions.glsl"

struct Facet {
    vec3 normal;         // of the side that is seen
    float bulge_pixels;  // how far above the triangle lies the smooth surface that its vertex normals describe
};

const float facet_steps = 1023;
const float largest_bulge_pixels = 256;

uint pack_facet(Facet facet) {
    const float bulge = sqrt(clamp(facet.bulge_pixels / largest_bulge_pixels, 0, 1));
    const uvec3 fields = uvec3(round(vec3(to_octahedron(facet.normal) + 1, bulge) * facet_steps));
    return fields.x | fields.y << 11 | fields.z << 22;
}

Facet unpack_facet(uint word) {
    const vec3 fields = vec3(word & 0x7ff, word >> 11 & 0x7ff, word >> 22) / facet_steps;
    return Facet(from_octahedron(fields.xy - 1), fields.z * fields.z * largest_bulge_pixels);
}

#endif
