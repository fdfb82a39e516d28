// The material of a point that a ray has met. The shader includes path.glsl.
#ifndef ORIEL_RENDER_PATH_MATERIAL_AT_GLSL
#define ORIEL_RENDER_PATH_MATERIAL_AT_GLSL

#include "render/material/bsdf.glsl"
#include "render/material/emission.glsl"

// Rays meet both sides of every triangle.
SurfacePoint two_sided_point(Triangle triangle, Weights weights, vec3 direction, float gradient_scale) {
    triangle.placement.flags |= instance_double_sided;
    return surface_point(triangle, weights, -direction, vec4(-direction, 0), gradient_scale);
}

// The share of a ray that goes on as if the surface were not there.
float untouched_share(MaterialRecord material, float coverage) {
    return has_flag(material.flags, material_additive) ? 1 : 1 - coverage;
}

bool is_volume(MaterialSample evaluated) {
    return with_lobes && evaluated.surface.lobed && evaluated.lobes.transmission > 0 && evaluated.lobes.thickness > 0;
}

#endif
