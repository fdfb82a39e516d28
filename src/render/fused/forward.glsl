// Forward shading: the light of a pixel, straight from the visibility buffer.
#ifndef ORIEL_RENDER_FUSED_FORWARD_GLSL
#define ORIEL_RENDER_FUSED_FORWARD_GLSL

#include "gpu/parameters.glsl"
#include "render/fused/fused_data.h"

layout(constant_id = 5) const uint fused = 0;
LARGE_PARAMETERS(FusedParameters);

#include "render/lighting/traced_shadow.glsl"
// It uses the rays if they have been declared.
#include "render/lighting/ambient.glsl"
#include "render/lighting/background.glsl"
#include "render/lighting/punctual.glsl"
#include "render/material/evaluate.glsl"
#include "render/visibility/pixel_point.glsl"

bool fuses(uint feature) {
    return (fused & feature) != 0;
}

MaterialSample evaluate_pixel(SurfacePoint hit, ViewRow view, uint master) {
    return evaluate_any(p.rays.scene, hit, view, master, with_lobes, fuses(fuses_terrain));
}

vec3 background_at(ViewRow view, uint view_index, ivec2 pixel) {
    return background(p.light, view, view_index, lighting_of(p.light, view, view_index), ray_direction(view, pixel));
}

vec3 surface_radiance(ViewRow view, uint view_index, ivec2 pixel, float depth, SurfacePoint hit,
                      MaterialSample evaluated) {
    const vec3 glow = glow_of(evaluated.surface);
    if (!evaluated.surface.lit) return glow;
    LitPoint point;
    point.brdf = make_brdf(evaluated.surface, evaluated.lobes, -ray_direction(view, pixel), p.light.brdf_table);
    point.position = world_position(view, pixel, depth);
    if (with_light_masks) point.visibility_layers = visibility_layers_of(p.rays.scene, hit.triangle.placement);
    if (any_shadows || with_cache)
        point.receiver = receiver_at(geometric_normal_of(hit, view, pixel, depth), view, pixel, depth);

    const WorldLighting world = lighting_of(p.light, view, view_index);
    Surroundings around =
        surroundings_of_surface(p.light, view, view_index, world, point.position, point.receiver.normal, point.brdf);
    const vec3 ambient = reflect_ambient(around, point.brdf, evaluated.surface.occlusion);
    const LightWalk lights = lights_at(p.light, view, view_index, world, pixel, view_distance(view, depth));
    return glow * (1 - point.brdf.coat) + ambient + reflect_lights(p.light, view, view_index, world, lights, point);
}

#endif
