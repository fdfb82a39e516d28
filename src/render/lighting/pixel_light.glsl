// The light that reaches one pixel: from the surface in the GBuffer, or from the background.
#ifndef ORIEL_RENDER_PIXEL_LIGHT_GLSL
#define ORIEL_RENDER_PIXEL_LIGHT_GLSL

#include "render/lighting/lighting_data.h"

layout(push_constant, scalar) uniform Push {
    LightingParameters p;
};

#include "render/ambient/ambient.glsl"
#include "render/lighting/punctual.glsl"

vec3 surface_light(View view, uint view_index, WorldLighting world, Surface surface, ivec2 pixel, float depth) {
    const uint index = pixel_index(view, pixel);
    const Lobes lobes = with_lobes && surface.lobed ? unpack_lobes(p.lobes.at[index]) : no_lobes;
    LitPoint point;
    point.brdf = make_brdf(surface, lobes, -ray_direction(view, pixel), p.light.brdf_table);
    point.position = world_position(view, pixel, depth);
    if (any_shadows && (reads_cascades || lamps)) {
        point.receiver = receiver_at(unpack_facet(p.facets.at[index]), view, pixel, depth);
    }
    point.mask = masked_suns ? texelFetch(textures[p.shadow_mask], view.atlas_offset + pixel, 0) : vec4(1);
    return surface.emission * (1 - point.brdf.coat) +
           reflect_ambient(surroundings_at(view, world, point.position), point.brdf, surface.occlusion) +
           reflect_lights(view, view_index, world, pixel, depth, point);
}

vec3 background(View view, WorldLighting world, ivec2 pixel) {
    const float pixel_radians = view.orthographic != 0 ? 0 : view.gradient_scale / view.pixels_per_metre;
    const vec2 place = panorama_place(world, ray_direction(view, pixel));
    return sample_panorama(world.background, place, pixel_radians) * world.scale;
}

struct PixelLight {
    vec3 radiance;
    bool hit;
    bool lit;
};

PixelLight pixel_light(View view, uint view_index, ivec2 pixel) {
    const WorldLighting world = p.light.worlds.at[view.world];
    const float depth = uintBitsToFloat(p.visibility.at[pixel_index(view, pixel)].y);
    if (depth <= 0) return PixelLight(background(view, world, pixel), false, false);

    const Surface surface = load_surface(p.gbuffer, view.atlas_offset + pixel);
    const vec3 radiance =
        surface.lit ? surface_light(view, view_index, world, surface, pixel, depth) : surface.emission;
    return PixelLight(radiance, true, surface.lit);
}

#endif
