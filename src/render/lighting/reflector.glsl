// What lighting tells the reflection passes about a pixel's sharpest lobe.
#ifndef ORIEL_RENDER_AMBIENT_REFLECTOR_GLSL
#define ORIEL_RENDER_AMBIENT_REFLECTOR_GLSL

#include "render/core/directions.glsl"

struct Reflector {
    vec3 normal;
    float roughness;
    vec3 weight;  // the share of uniform light that the lobe returns; all 0 if the pixel is not traced
    // The share of the pixel's light that is not this lobe's reflection of probes and sky. Taking that reflection away
    // by subtracting would leave only rounding errors where it shows a sun.
    vec3 rest;
};

const uvec4 no_reflector = uvec4(0);

uvec4 pack_reflector(Reflector reflector) {
    const uvec3 weight = uvec3(round(sqrt(clamp(reflector.weight, 0, 1)) * 1023));
    return uvec4(weight.x | weight.y << 10 | weight.z << 20, packSnorm2x16(to_octahedron(reflector.normal)),
                 packHalf2x16(vec2(reflector.roughness, reflector.rest.r)), packHalf2x16(reflector.rest.gb));
}

bool is_traced(uvec4 words) {
    return words.x != 0;
}

// It traces the mirror ray alone, and needs no filter.
bool is_mirror(Reflector reflector) {
    return reflector.roughness <= 0.07;
}

Reflector unpack_reflector(uvec4 words) {
    const vec3 root = vec3(words.xxx >> uvec3(0, 10, 20) & 1023) / 1023;
    const vec2 mixed = unpackHalf2x16(words.z);
    return Reflector(from_octahedron(unpackSnorm2x16(words.y)), mixed.x, root * root,
                     vec3(mixed.y, unpackHalf2x16(words.w)));
}

#endif
