// The light that reaches one pixel: from the surface in the GBuffer, or from the background.
#ifndef ORIEL_RENDER_PIXEL_LIGHT_GLSL
#define ORIEL_RENDER_PIXEL_LIGHT_GLSL

#include "render/lighting/environment.glsl"
#include "render/view.glsl"

layout(push_constant, scalar) uniform Push {
    LightingParameters p;
};

// With the falloffs that KHR_lights_punctual recommends.
vec3 reflect_punctual(View view, PunctualLight light, Brdf brdf, vec3 position) {
    vec3 to_light = light.backward;
    float falloff = 1;
    if (light.directional == 0) {
        const vec3 offset = from_origin(view, light.position_high, light.position_low) - position;
        const float distance2 = max(dot(offset, offset), 1e-20);
        const float reach2 = distance2 * light.inverse_range * light.inverse_range;
        to_light = offset * inversesqrt(distance2);
        const float cone = clamp(dot(to_light, light.backward) * light.cone_scale + light.cone_offset, 0, 1);
        falloff = max(1 - reach2 * reach2, 0) * cone * cone / distance2;
    }
    return falloff > 0 ? reflect_light(brdf, to_light) * falloff * light.intensity : vec3(0);
}

vec3 reflected(View view, WorldLighting world, Surface surface, ivec2 pixel, float depth) {
    const Brdf brdf = make_brdf(surface, -ray_direction(view, pixel), p.brdf_table);
    const vec3 position = world_position(view, pixel, depth);
    vec3 radiance = reflect_environment(world, brdf, surface.occlusion);
    for (uint i = 0; i < world.light_count; ++i) {
        radiance += reflect_punctual(view, p.lights.at[world.first_light + i], brdf, position);
    }
    return radiance;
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

PixelLight pixel_light(View view, ivec2 pixel) {
    const WorldLighting world = p.worlds.at[view.world];
    const float depth = uintBitsToFloat(p.visibility.at[pixel_index(view, pixel)].y);
    if (depth <= 0) return PixelLight(background(view, world, pixel), false, false);

    const Surface surface = load_surface(p.gbuffer, view.atlas_offset + pixel);
    vec3 radiance = surface.emission;
    if (surface.lit) radiance += reflected(view, world, surface, pixel, depth);
    return PixelLight(radiance, true, surface.lit);
}

#endif
