// What decals lay over a pixel. Texels where nothing is hit are never written.
#ifndef ORIEL_RENDER_DECAL_DBUFFER_GLSL
#define ORIEL_RENDER_DECAL_DBUFFER_GLSL

#include "gpu/heap.glsl"
#include "render/core/directions.glsl"
#include "render/scene/decal_data.h"

// Each value has been multiplied by its coverage.
struct Coat {
    vec3 color;
    vec3 normal;
    float roughness;
    vec3 coverage;  // of the colour, the normal and the roughness
};

const Coat no_coat = Coat(vec3(0), vec3(0), 0, vec3(0));

// Both images have four channels of 16 bits. The last two coverages share one, so their values are stored at full
// strength.
const float coverage_steps = 255;
const float channel_steps = 65535;

void store_coat(DBufferImages dbuffer, ivec2 texel, Coat coat) {
    const vec2 steps = round(coat.coverage.yz * coverage_steps);
    const vec2 normal = to_octahedron(unit_or(coat.normal, vec3(0, 0, 1))) * 0.5 + 0.5;
    const float roughness = coat.coverage.z > 0 ? coat.roughness / coat.coverage.z : 0;
    imageStore(images[dbuffer.color], texel, vec4(coat.color, coat.coverage.x));
    imageStore(images[dbuffer.shape], texel, vec4(normal, roughness, (steps.x * 256 + steps.y) / channel_steps));
}

Coat load_coat(DBufferImages dbuffer, ivec2 texel) {
    const vec4 color = texelFetch(textures[dbuffer.color], texel, 0);
    const vec4 shape = texelFetch(textures[dbuffer.shape], texel, 0);
    const uint steps = uint(round(shape.w * channel_steps));
    const vec3 coverage = vec3(color.a, vec2(steps >> 8, steps & 0xff) / coverage_steps);
    return Coat(color.rgb, from_octahedron(shape.xy * 2 - 1) * coverage.y, shape.z * coverage.z, coverage);
}

#endif
