// The directional, point and spot lights that reach a point.
#ifndef ORIEL_RENDER_PUNCTUAL_GLSL
#define ORIEL_RENDER_PUNCTUAL_GLSL

#include "render/light/light_grid.glsl"
#include "render/lighting/view_lighting.glsl"
#include "render/material/highlights.glsl"
#include "render/shadow/shadow.glsl"
#include "render/sky/media_tables.glsl"

const bool masked_suns = (light_features & feature_masked_suns) != 0;
const bool other_suns = (light_features & feature_other_suns) != 0;
const bool lamps = (light_features & feature_lamps) != 0;
const bool any_grid = (light_features & feature_grid) != 0;
const bool traced_shadows = (light_features & feature_traced_shadows) != 0;
const bool any_maps = masked_suns || other_suns || lamps;
const bool any_shadows = any_maps || traced_shadows;
// The mask holds what reaches the side that is seen, and a leaf shows what reaches the other.
const bool reads_cascades = uint(other_suns) + uint(masked_suns) * uint(with_lobes) != 0;

// A surface, as every light meets it.
struct LitPoint {
    Brdf brdf;
    vec3 position;
    Receiver receiver;       // only if reads_cascades, lamps or traced_shadows
    vec4 mask;               // only if masked_suns
    uint visibility_layers;  // only if with_light_masks
};

// lavapipe runs a loop's body once more with no lane active, and still reads from uniform addresses.
PunctualLight light_of(LightTables tables, WorldLighting world, uint index) {
    PunctualLight light = tables.lights.at[world.first_light + min(index, max(world.light_count, 1) - 1)];
    // An atmosphere has taken the place of the environment.
    if (with_media && (light.flags & light_of_environment) != 0 && world.sunless_ceiling == 0)
        light.intensity = vec3(0);
    return light;
}

// The place of a light in its view's run of shadows; the run's length if it has none.
uint find_shadow(LightTables tables, uvec2 run, uint light) {
    uint low = 0;
    for (uint high = run.y; low < high;) {
        const uint middle = (low + high) / 2;
        const uint found = tables.shadows.shadows.at[run.x + middle].light;
        if (found == light) return middle;
        if (found < light) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return run.y;
}

// `offset` leads toward the light.
float visibility_of(LightTables tables, ViewRow view, LitPoint point, uvec2 run, uint light, bool directional,
                    vec3 offset) {
    const uint place = find_shadow(tables, run, light);
    if (place == run.y) return 1;
    const bool passes = is_backlit(point.brdf) && dot(point.receiver.normal, offset) < 0;
    if (masked_suns && directional && place < mask_channels && !passes) {
        return dot(point.mask, vec4(equal(uvec4(0, 1, 2, 3), uvec4(place))));
    }
    if (passes) point.receiver.normal = -point.receiver.normal;
    const LightShadow shadow = tables.shadows.shadows.at[run.x + place];
    if (reads_cascades && directional) return sun_visibility(tables.shadows, shadow, view, point.receiver);
    return lamps ? lamp_visibility(tables.shadows, shadow, point.receiver, -offset) : 1;
}

// A light as it reaches a point, before shadows and the air.
struct Arrival {
    vec3 offset;  // toward the light; a unit vector if that is directional
    vec3 to_light;
    float falloff;
    bool directional;
};

// With the falloffs that KHR_lights_punctual recommends. `blur` is added to the square of the distance.
Arrival arrival_at(ViewRow view, PunctualLight light, vec3 position, float blur) {
    if ((light.flags & light_directional) != 0) return Arrival(light.backward, light.backward, 1, true);
    const vec3 offset = from_origin(view, light.position_high, light.position_low) - position;
    const float distance2 = max(dot(offset, offset), 1e-20);
    const float reach2 = distance2 * light.inverse_range * light.inverse_range;
    const vec3 to_light = offset * inversesqrt(distance2);
    const float cone = clamp(dot(to_light, light.backward) * light.cone_scale + light.cone_offset, 0, 1);
    // A rectangle is taken for a disc of its area, as that is seen along its axis.
    const float beam = (light.flags & light_rectangle) != 0
                           ? max(dot(to_light, light.backward), 0) / (distance2 + blur + light.cone_offset)
                           : cone * cone / (distance2 + blur);
    return Arrival(offset, to_light, max(1 - reach2 * reach2, 0) * beam, false);
}

vec3 reflect_punctual(LightTables tables, ViewRow view, uint view_index, WorldLighting world, uvec2 run, uint index,
                      LitPoint point) {
    const PunctualLight light = light_of(tables, world, index);
    if (!shines_on(light, point.visibility_layers)) return vec3(0);
    const Arrival arrival = arrival_at(view, light, point.position, 0);
    const bool from_behind = !(dot(point.brdf.normal, arrival.to_light) > 0);
    const bool passes = from_behind && is_backlit(point.brdf);
    if (!(arrival.falloff > 0) || (from_behind && !passes && point.brdf.coat == 0)) return vec3(0);
    vec3 strength = light.intensity * arrival.falloff;
    const bool casts = (light.flags & light_casts) != 0;
    const float mapped =
        any_maps && casts ? visibility_of(tables, view, point, run, index, arrival.directional, arrival.offset) : 1;
    if (with_media && arrival.directional)
        strength *= light_through_media(tables.media, view_index, index, point.position);
    const vec3 unshadowed = reflect_light(point.brdf, arrival.to_light) * strength;
#ifdef ORIEL_RENDER_LIGHTING_TRACED_SHADOW_GLSL
    const bool has_map = arrival.directional && (masked_suns || other_suns);
    const bool has_rays =
        traced_shadows && (!has_map || checks_maps) && (light.flags & (light_casts | light_of_model)) != 0;
    if (has_rays && unshadowed * mapped != vec3(0)) {
        if (is_backlit(point.brdf) && dot(point.receiver.normal, arrival.offset) < 0) point.receiver.normal *= -1;
        // A prop is both in the map and in the way of the rays, and must not dim its penumbra twice.
        return min(unshadowed * mapped,
                   shadowed(unshadowed, view, view_index, point.receiver, light, arrival.offset, has_map));
    }
#endif
    return unshadowed * mapped;
}

// The lights that may reach what a pixel sees, so far along the view's axis.
LightWalk lights_at(LightTables tables, ViewRow view, uint view_index, WorldLighting world, ivec2 pixel, float ahead) {
    if (!any_grid) return walk_through(every_light(world.light_count));
    return walk_through(cluster_at(tables.grid_layouts.at[view_index], view, pixel, ahead, world.light_count));
}

// `walk` is what `lights_at` gives for a pixel, or for any other point a walk through `every_light`.
vec3 reflect_lights(LightTables tables, ViewRow view, uint view_index, WorldLighting world, LightWalk walk,
                    LitPoint point) {
    const uvec2 run = any_maps ? tables.shadows.runs.at[view_index] : uvec2(0);
    vec3 radiance = vec3(0);
    // Without a grid, a plain count takes fewer registers.
    for (uint index = ~0u;
         any_grid ? next_light(walk, tables.grid_masks, index) : ++index < walk.cluster.light_count;) {
        radiance += reflect_punctual(tables, view, view_index, world, run, index, point);
    }
    return radiance;
}

#endif
