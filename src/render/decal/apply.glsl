// Lays a pixel of the DBuffer over what its material gave.
#ifndef ORIEL_RENDER_DECAL_APPLY_GLSL
#define ORIEL_RENDER_DECAL_APPLY_GLSL

#include "render/core/material_sample.glsl"
#include "render/decal/dbuffer.glsl"

void apply_decals(DBufferImages dbuffer, ivec2 texel, inout Surface surface) {
    const Coat coat = load_coat(dbuffer, texel);
    const vec3 bare = 1 - coat.coverage;
    surface.base_color = surface.base_color * bare.x + coat.color;
    surface.metallic *= bare.x;  // paint is no metal
    surface.roughness = surface.roughness * bare.z + coat.roughness;
    if (coat.coverage.y > 0) surface.normal = unit_or(surface.normal * bare.y + coat.normal, surface.normal);
}

#endif
