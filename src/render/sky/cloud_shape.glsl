// Where the clouds are: domes over a weather map, carved by billows at two scales, after Schneider 2015, "The real-time
// volumetric cloudscapes of Horizon: Zero Dawn". Positions are in metres from the eye.
#ifndef ORIEL_RENDER_SKY_CLOUD_SHAPE_GLSL
#define ORIEL_RENDER_SKY_CLOUD_SHAPE_GLSL

#include "render/sky/media_tables.glsl"

// How often the billows repeat in the pattern's period. Whole numbers keep it seamless.
const float lump_repeats = 13;
const float wisp_repeats = 79;

// The layer curves with the planet, and so meets the horizon: it falls by this times the square of the distance.
const float cloud_curvature = 0.5 / (1000 * planet_radius);

// From 0 in the base to 1 at the highest top.
float level_in(CloudLayer clouds, vec3 position) {
    return (position.y + dot(position.xz, position.xz) * cloud_curvature - clouds.base) / clouds.thickness;
}

float billows_at(CloudLayer clouds, vec3 place) {
    return textureLod(nonuniformEXT(sampler3D(volumes[nonuniformEXT(clouds.billows)], samplers[repeat_sampler])), place,
                      0)
        .r;
}

// In the pattern.
vec3 place_in(CloudLayer clouds, vec3 position) {
    const vec3 metres = vec3(position.xz, level_in(clouds, position) * clouds.thickness);
    return metres / (cloud_period * clouds.size) + vec3(clouds.origin, 0);
}

// Above 0 where there may be cloud, and about 1 deep inside.
float cloud_body(CloudLayer clouds, vec3 position) {
    const float level = level_in(clouds, position);
    if (level <= 0 || level >= 1) return 0;
    const vec3 place = place_in(clouds, position);
    const vec2 weather =
        textureLod(nonuniformEXT(sampler2D(textures[nonuniformEXT(clouds.weather)], samplers[repeat_sampler])),
                   place.xy, 0)
            .rg;
    // Carving takes a margin away, and the last gaps close only slowly.
    const float reach =
        0.29 * min(sqrt(30 * clouds.coverage), 1) + 0.93 * clouds.coverage + 0.45 * pow(clouds.coverage, 12);
    const float inside = min((weather.r - 1 + reach) * 1.8, 1);
    const float rise = level / mix(0.55, 1, weather.g);
    const float dome = min(inside - 0.85 * rise * rise, level * 6);
    if (dome <= 0) return 0;
    return dome - (1 - billows_at(clouds, place * lump_repeats)) * mix(0.6, 1, min(level * 2.5, 1));
}

// The mean over a long step, without the wisps.
float smooth_cloud_density(CloudLayer clouds, float body) {
    return clouds.density * 0.85 * smoothstep(0.02, 0.4, body);
}

// Extinction in 1/m. Wisps carve the edge: round lumps where a cloud rises, and at its soft base, the rags between.
float cloud_density(CloudLayer clouds, vec3 position, float body) {
    const float level = level_in(clouds, position);
    const float billows = billows_at(clouds, place_in(clouds, position) * wisp_repeats);
    const float carving = 0.3 * mix(0.9 * billows, 1 - billows, smoothstep(0.1, 0.22, level));
    const float risen = min(level * 4, 1);
    return clouds.density * mix(0.5, 1, risen) * smoothstep(0, mix(0.25, 0.12, risen), body - carving);
}

// The two distances at which a ray is at a height over the curved ground, in order; both 0 if it never is that low.
vec2 crossings(MediaRay ray, float height) {
    const float square = max(dot(ray.direction.xz, ray.direction.xz), 1e-6) * cloud_curvature;
    const float linear = ray.direction.y + 2 * dot(ray.origin.xz, ray.direction.xz) * cloud_curvature;
    const float constant = ray.origin.y + dot(ray.origin.xz, ray.origin.xz) * cloud_curvature - height;
    const float discriminant = linear * linear - 4 * square * constant;
    if (discriminant <= 0) return vec2(0);
    const float pivot = -(linear + (linear < 0 ? -1 : 1) * sqrt(discriminant)) / 2;
    const vec2 roots = vec2(pivot / square, constant / pivot);
    return vec2(min(roots.x, roots.y), max(roots.x, roots.y));
}

// Where a ray first runs through the layer; empty if it does not.
vec2 span_in(CloudLayer clouds, MediaRay ray) {
    const vec2 base = crossings(ray, clouds.base);
    const vec2 top = crossings(ray, clouds.base + clouds.thickness);
    if (base.x <= 0 && base.y > 0) return vec2(base.y, top.y);
    return vec2(max(top.x, 0), base.x > 0 ? base.x : top.y);
}

#endif
