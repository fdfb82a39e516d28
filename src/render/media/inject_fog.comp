// For each froxel, its optical depth and the light that it sends to the eye (Wronski 2014, "Volumetric fog").
#version 460

#include "gpu/parameters.glsl"
#include "render/media/media_pass_data.h"

layout(local_size_x = fog_group_side, local_size_y = fog_group_side) in;
LARGE_PARAMETERS(LitMediaParameters);

#include "render/lighting/ambient.glsl"
#include "render/lighting/punctual.glsl"
#include "render/media/fog_medium.glsl"

// A sun's shadow is looked up at this many points of a froxel.
const uint sun_taps = 4;
const vec2 tap_offsets[sun_taps] = {{-0.125, -0.375}, {0.125, 0.375}, {0.375, -0.125}, {-0.375, 0.125}};

struct Froxel {
    vec2 pixel;
    vec2 spacing;  // pixels
    vec2 ends;     // along the view's axis
    float jitter;
    MediaRay ray;
};

vec3 point_in(ViewRow view, Froxel froxel, vec2 offset, float ahead) {
    const vec2 pixel = clamp(froxel.pixel + offset * froxel.spacing, vec2(0), vec2(view.size - 1));
    const MediaRay ray = media_ray(view, pixel);
    return ray.origin + ray.direction * ray.stretch * ahead;
}

float lit_share(ViewRow view, Froxel froxel, LightShadow shadow, Arrival arrival, vec3 middle) {
    const float ahead = (froxel.ends.x + froxel.ends.y) / 2;
    if (!arrival.directional) {
        const Receiver receiver = Receiver(middle, ahead, arrival.to_light, pixel_size(view, ahead), 0, 0);
        return lamps ? lamp_visibility(p.light.shadows, shadow, receiver, -arrival.offset) : 1;
    }
    float lit = 0;
    for (uint tap = 0; tap < sun_taps; ++tap) {
        const float way = mix(froxel.ends.x, froxel.ends.y, (tap + froxel.jitter) / sun_taps);
        lit += sun_reaches(p.light.shadows, shadow, view, point_in(view, froxel, tap_offsets[tap], way), way);
    }
    return lit / sun_taps;
}

// The two lowest spherical harmonics of the sky and the cache, through the phase function.
vec3 ambient_light(WorldLighting world, CachedLight cached, Fog fog, vec3 direction) {
    const vec3 ahead = sample_band(world, panorama_place(world, direction), band_count - 1) * world.scale;
    const vec3 behind = sample_band(world, panorama_place(world, -direction), band_count - 1) * world.scale;
    return mix(with_cached(cached.back, behind), with_cached(cached.front, ahead),
               clamp(0.5 + 0.75 * fog.anisotropy, 0, 1)) *
           fog.ambient;
}

// `beyond` asks for the fog past the last froxel, which only directional lights reach, without shadows.
vec3 light_on(ViewRow view, uint view_index, Media media, Froxel froxel, bool beyond) {
    const WorldLighting world = lighting_of(p.light, view, view_index);
    const float ahead = (froxel.ends.x + froxel.ends.y) / 2;
    const vec3 middle = point_in(view, froxel, vec2(0), ahead);
    const vec2 extent = vec2(pixel_size(view, ahead) * froxel.spacing.x, (froxel.ends.y - froxel.ends.x) / 2);
    const uvec2 run = any_shadows ? p.light.shadows.runs.at[view_index] : uvec2(0);
    const vec3 ray = froxel.ray.direction;
    const CachedLight cached =
        with_cache ? volume_light_at(p.light.cache, view_index, view, middle, mat3(ray, ray, -ray)) : open_sky;
    vec3 radiance = ambient_light(world, cached, media.fog, ray);
    LightWalk walk = lights_at(p.light, view, view_index, world, min(ivec2(froxel.pixel), view.size - 1), ahead);
    for (uint index; next_light(walk, p.light.grid_masks, index);) {
        const PunctualLight light = light_of(p.light, world, index);
        const Arrival arrival = arrival_at(view, light, middle, dot(extent, extent) / 3);
        if (!(arrival.falloff > 0) || (beyond && !arrival.directional)) continue;
        vec3 strength = light.intensity * arrival.falloff;
        const uint place =
            any_shadows && !beyond && (light.flags & light_casts) != 0 ? find_shadow(p.light, run, index) : run.y;
        if (place < run.y)
            strength *= lit_share(view, froxel, p.light.shadows.shadows.at[run.x + place], arrival, middle);
        if (!beyond) {
            strength *= light_through_media(p.light.media, view_index, index, middle);
        } else if (index == media.sun) {
            strength *= mean_cloud_light(media.sky.clouds);
            if (media.has_atmosphere != 0) strength *= sun_through_atmosphere(media.sky, middle);
        }
        radiance += strength * henyey_greenstein(dot(froxel.ray.direction, arrival.to_light), media.fog.anisotropy);
    }
    return radiance;
}

// About the farthest that the pixels which filter a froxel see, along its ray.
float farthest_around(ViewRow view, Froxel froxel) {
    uint least = ~0u;
    for (int i = 0; i < 9; ++i) {
        const ivec2 pixel = ivec2(froxel.pixel + (vec2(i % 3, i / 3) - 1) * 0.75 * froxel.spacing + 0.5);
        least = min(least, p.visibility.at[pixel_index(view, clamp(pixel, ivec2(0), view.size - 1))].y);
    }
    return least == 0 ? endless : view_distance(view, uintBitsToFloat(least)) * froxel.ray.stretch;
}

void main() {
    const uint view_index = gl_WorkGroupID.z;
    const Media media = p.light.media.at[view_index];
    const uint rows = gl_NumWorkGroups.y / (fog_slices + 1) * gl_WorkGroupSize.y;
    const uint slice = gl_GlobalInvocationID.y / rows;
    const ivec2 cell = ivec2(gl_GlobalInvocationID.x, gl_GlobalInvocationID.y % rows);
    if (any(greaterThanEqual(cell, media.froxels.size))) return;
    const ViewRow view = p.views.at[view_index];
    const bool beyond = slice == 0;

    Froxel froxel;
    froxel.spacing = ray_spacing(media.froxels, view);
    froxel.pixel = cell * froxel.spacing;
    froxel.ends =
        beyond ? vec2(media.fog.reach) : vec2(froxel_distance(media.fog, slice - 1), froxel_distance(media.fog, slice));
    froxel.jitter = jitter_at(media, cell + 5 * int(slice));
    froxel.ray = media_ray(view, froxel.pixel);
    const vec2 ways = froxel.ends * froxel.ray.stretch;
    const float hidden = media.fog.volume_count > 0 ? farthest_around(view, froxel) : endless;
    const FogMedium medium =
        beyond ? FogMedium(1, media.fog.color, vec3(0)) : fog_within(media.fog, froxel.ray, ways.x, ways.y, hidden);
    vec3 light = vec3(0);
    if (medium.depth > 1e-9) light = medium.emission + medium.color * light_on(view, view_index, media, froxel, beyond);
    if (!beyond) light *= mean_transmittance(medium.depth);
    Froxels(address_of(p.light.media, media.froxels)).at[index_in(media.froxels, cell, slice)] =
        vec4(light, medium.depth);
}
