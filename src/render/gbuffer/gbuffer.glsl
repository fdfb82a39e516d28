// What a material tells lighting about a pixel. Texels where nothing is hit are never written.
#ifndef ORIEL_RENDER_GBUFFER_GLSL
#define ORIEL_RENDER_GBUFFER_GLSL

#include "gpu/heap.glsl"
#include "render/core/directions.glsl"
#include "render/core/material_sample.glsl"
#include "render/gbuffer/gbuffer_data.h"

// Emission spans more than half floats do, so its alpha holds a power of two, plus this; the sign tells `lit`.
const int emission_exponent_bias = 128;
const int lobed_bit = 256;  // is added to that

// With an even number of steps, the axes are stored exactly.
const float normal_range = 32767.0 / 65535.0;

// A normal as it comes back from the GBuffer.
vec3 as_stored(vec3 normal) {
    return from_octahedron(unpackUnorm2x16(packUnorm2x16((to_octahedron(normal) + 1) * normal_range)) / normal_range -
                           1);
}

void store_surface(GBufferImages gbuffer, ivec2 texel, Surface surface) {
    // The square root spends the colour's eight bits where the eye can tell them apart.
    imageStore(images[gbuffer.color], texel, vec4(sqrt(surface.base_color), surface.occlusion));
    imageStore(images[gbuffer.shape], texel,
               vec4((to_octahedron(surface.normal) + 1) * normal_range, surface.roughness, surface.metallic));
    int exponent;
    frexp(max(max(surface.emission.r, surface.emission.g), surface.emission.b), exponent);
    exponent = clamp(exponent, -120, 120);
    imageStore(images[gbuffer.emission], texel,
               vec4(ldexp(surface.emission, ivec3(-exponent)),
                    (exponent + emission_exponent_bias + (surface.lobed ? lobed_bit : 0)) * (surface.lit ? 1 : -1)));
}

Surface load_surface(GBufferImages gbuffer, ivec2 texel) {
    const vec4 color = texelFetch(textures[gbuffer.color], texel, 0);
    const vec4 shape = texelFetch(textures[gbuffer.shape], texel, 0);
    const vec4 emission = texelFetch(textures[gbuffer.emission], texel, 0);
    const int bits = int(abs(emission.a));
    return Surface(color.rgb * color.rgb, color.a, from_octahedron(shape.xy / normal_range - 1), shape.z, shape.w,
                   ldexp(emission.rgb, ivec3(bits % lobed_bit - emission_exponent_bias)), emission.a > 0,
                   bits >= lobed_bit);
}

uint pack_color(vec3 color, float alpha) {
    return packUnorm4x8(vec4(sqrt(color), alpha));
}

vec4 unpack_color(uint word) {
    const vec4 stored = unpackUnorm4x8(word);
    return vec4(stored.rgb * stored.rgb, stored.a);
}

// Without those that only translucent layers have.
PackedLobes pack_lobes(Lobes lobes) {
    const vec3 specular_color = min(lobes.specular_color, 65504);
    return PackedLobes(
        uvec2(packHalf2x16(specular_color.rg), packHalf2x16(vec2(specular_color.b, min(lobes.ior, 65504)))),
        packUnorm4x8(vec4(lobes.specular, lobes.clearcoat, lobes.clearcoat_roughness, lobes.iridescence)),
        packSnorm2x16(to_octahedron(lobes.clearcoat_normal)), pack_color(lobes.sheen_color, lobes.sheen_roughness),
        packSnorm4x8(vec4(lobes.tangent, lobes.anisotropy)),
        packHalf2x16(min(vec2(lobes.iridescence_ior, lobes.iridescence_thickness), 65504)),
        pack_color(lobes.diffuse_transmission_color, lobes.diffuse_transmission));
}

Lobes unpack_lobes(PackedLobes words) {
    const vec4 dielectric = vec4(unpackHalf2x16(words.dielectric.x), unpackHalf2x16(words.dielectric.y));
    const vec4 shares = unpackUnorm4x8(words.shares);
    const vec4 sheen = unpack_color(words.sheen);
    const vec4 stretch = unpackSnorm4x8(words.stretch);
    const vec2 film = unpackHalf2x16(words.film);
    const vec4 leaf = unpack_color(words.diffuse_transmission);
    return Lobes(dielectric.a, shares.x, dielectric.rgb, shares.y, shares.z,
                 from_octahedron(unpackSnorm2x16(words.clearcoat_normal)), sheen.rgb, sheen.a, stretch.a, stretch.xyz,
                 shares.w, film.x, film.y, leaf.a, leaf.rgb, 0, 0, vec3(0), 0);
}

#endif
