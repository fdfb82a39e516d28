// The light that reaches one pixel: from the surface in the GBuffer, or from the background.
#ifndef ORIEL_RENDER_PIXEL_LIGHT_GLSL
#define ORIEL_RENDER_PIXEL_LIGHT_GLSL

#include "render/lighting/environment.glsl"
#include "render/lighting/light_grid.glsl"
#include "render/shadow/shadow.glsl"

// As in ShadowKinds.
layout(constant_id = 2) const bool masked_suns = false;
layout(constant_id = 3) const bool other_suns = false;
layout(constant_id = 4) const bool lamps = false;
layout(constant_id = 5) const bool any_grid = false;
const bool any_shadows = masked_suns || lamps;

layout(push_constant, scalar) uniform Push {
    LightingParameters p;
};

// A pixel's surface, as every light meets it.
struct LitPoint {
    Brdf brdf;
    vec3 position;
    Receiver receiver;
    uvec2 shadows;  // its view's run
    vec4 mask;
};

// The place of a light in its view's run of shadows; the run's length if it has none.
uint find_shadow(uvec2 run, uint light) {
    uint low = 0;
    for (uint high = run.y; low < high;) {
        const uint middle = (low + high) / 2;
        const uint found = p.shadows.shadows.at[run.x + middle].light;
        if (found == light) return middle;
        if (found < light) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return run.y;
}

float visibility_of(View view, LitPoint point, uint light, bool directional, vec3 offset) {
    const uint place = find_shadow(point.shadows, light);
    if (place == point.shadows.y) return 1;
    if (directional && place < mask_channels) {
        return dot(point.mask, vec4(equal(uvec4(0, 1, 2, 3), uvec4(place))));
    }
    const LightShadow shadow = p.shadows.shadows.at[point.shadows.x + place];
    if (other_suns && directional) return sun_visibility(p.shadows, shadow, view, point.receiver);
    return lamps ? lamp_visibility(p.shadows, shadow, point.receiver, -offset) : 1;
}

// With the falloffs that KHR_lights_punctual recommends.
vec3 reflect_punctual(View view, WorldLighting world, uint index, LitPoint point) {
    const PunctualLight light = p.lights.at[world.first_light + index];
    const bool directional = (light.flags & light_directional) != 0;
    const vec3 offset = from_origin(view, light.position_high, light.position_low) - point.position;
    vec3 to_light = light.backward;
    float falloff = 1;
    if (!directional) {
        const float distance2 = max(dot(offset, offset), 1e-20);
        const float reach2 = distance2 * light.inverse_range * light.inverse_range;
        to_light = offset * inversesqrt(distance2);
        const float cone = clamp(dot(to_light, light.backward) * light.cone_scale + light.cone_offset, 0, 1);
        falloff = max(1 - reach2 * reach2, 0) * cone * cone / distance2;
    }
    if (!(falloff > 0 && dot(point.brdf.normal, to_light) > 0)) return vec3(0);
    if (any_shadows && (light.flags & light_casts) != 0) {
        falloff *= visibility_of(view, point, index, directional, offset);
    }
    return reflect_light(point.brdf, to_light) * falloff * light.intensity;
}

vec3 reflected(View view, uint view_index, WorldLighting world, Surface surface, ivec2 pixel, float depth) {
    LitPoint point;
    point.brdf = make_brdf(surface, -ray_direction(view, pixel), p.brdf_table);
    point.position = world_position(view, pixel, depth);
    if (any_shadows) point.shadows = p.shadows.runs.at[view_index];
    if (other_suns || lamps) point.receiver = receiver_at(p.shadows, view, pixel, depth);
    point.mask = masked_suns ? texelFetch(textures[p.shadow_mask], view.atlas_offset + pixel, 0) : vec4(1);

    LightCluster cluster = every_light(world.light_count);
    if (any_grid) {
        cluster = cluster_at(p.grid_layouts.at[view_index], view, pixel, view_distance(view, depth), world.light_count);
    }
    vec3 radiance = reflect_environment(world, point.brdf, surface.occlusion);
    for (uint group = 0; group * 32 < cluster.light_words; ++group) {
        for (uint words = words_of(cluster, p.grid_masks, group); words != 0; words &= words - 1) {
            const uint word = group * 32 + findLSB(words);
            for (uint lights = lights_of(cluster, p.grid_masks, word); lights != 0; lights &= lights - 1) {
                radiance += reflect_punctual(view, world, word * 32 + findLSB(lights), point);
            }
        }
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

PixelLight pixel_light(View view, uint view_index, ivec2 pixel) {
    const WorldLighting world = p.worlds.at[view.world];
    const float depth = uintBitsToFloat(p.visibility.at[pixel_index(view, pixel)].y);
    if (depth <= 0) return PixelLight(background(view, world, pixel), false, false);

    const Surface surface = load_surface(p.gbuffer, view.atlas_offset + pixel);
    vec3 radiance = surface.emission;
    if (surface.lit) radiance += reflected(view, view_index, world, surface, pixel, depth);
    return PixelLight(radiance, true, surface.lit);
}

#endif
