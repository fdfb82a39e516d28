// What a material tells lighting about a pixel. Texels where nothing is hit are never written.
#ifndef ORIEL_RENDER_GBUFFER_GLSL
#define ORIEL_RENDER_GBUFFER_GLSL

#include "gpu/heap.glsl"
#include "render/material/directions.glsl"
#include "render/material/material_data.h"

struct Surface {
    vec3 base_color;
    float occlusion;
    vec3 normal;
    float roughness;  // perceptual
    float metallic;
    vec3 emission;
    bool lit;  // false: it shows its emission alone
};

// Emission spans more than half floats do, so its alpha holds a power of two, plus this; the sign tells `lit`.
const int emission_exponent_bias = 128;

// With an even number of steps, the axes are stored exactly.
const float normal_range = 32767.0 / 65535.0;

void store_surface(GBufferImages gbuffer, ivec2 texel, Surface surface) {
    // The square root spends the colour's eight bits where the eye can tell them apart.
    imageStore(images[gbuffer.color], texel, vec4(sqrt(surface.base_color), surface.occlusion));
    imageStore(images[gbuffer.shape], texel,
               vec4((to_octahedron(surface.normal) + 1) * normal_range, surface.roughness, surface.metallic));
    int exponent;
    frexp(max(max(surface.emission.r, surface.emission.g), surface.emission.b), exponent);
    exponent = clamp(exponent, -120, 120);
    imageStore(
        images[gbuffer.emission], texel,
        vec4(ldexp(surface.emission, ivec3(-exponent)), (exponent + emission_exponent_bias) * (surface.lit ? 1 : -1)));
}

Surface load_surface(GBufferImages gbuffer, ivec2 texel) {
    const vec4 color = texelFetch(textures[gbuffer.color], texel, 0);
    const vec4 shape = texelFetch(textures[gbuffer.shape], texel, 0);
    const vec4 emission = texelFetch(textures[gbuffer.emission], texel, 0);
    return Surface(color.rgb * color.rgb, color.a, from_octahedron(shape.xy / normal_range - 1), shape.z, shape.w,
                   ldexp(emission.rgb, ivec3(int(abs(emission.a)) - emission_exponent_bias)), emission.a > 0);
}

#endif
