// Marching a ray through the clouds, and lighting them.
#ifndef ORIEL_RENDER_SKY_CLOUDS_GLSL
#define ORIEL_RENDER_SKY_CLOUDS_GLSL

#include "render/sky/cloud_shape.glsl"

// Toward this many times their size away, clouds fade out.
const float cloud_horizon = 36;
// In a cloud, a step is this share of one in clear air.
const float fine_step_share = 0.3;
const uint sun_steps = 5;

// The radiance that falls on the layer from outside, apart from the sun's.
struct CloudAmbience {
    vec3 above;
    vec3 below;
};

// The share of the light of a clear day that falls on the ground.
float ground_light_under(CloudLayer clouds) {
    return clouds.base > 0 ? 1 - 0.7 * clouds.coverage * clouds.coverage : 1;
}

CloudAmbience light_around_clouds(Sky sky, uint clear) {
    const vec2 level = unit_or(sky.to_sun * vec3(1, 0, 1), vec3(1, 0, 0)).xz * 0.92;
    const vec3 above = sample_clear_sky(sky, clear, vec3(0, 1, 0)) +
                       sample_clear_sky(sky, clear, vec3(-level.x, 0.39, -level.y)) +
                       sample_clear_sky(sky, clear, vec3(level.y, 0.39, -level.x));
    return CloudAmbience(above / 3, sample_clear_sky(sky, clear, vec3(0, -1, 0)) * ground_light_under(sky.clouds));
}

// By steps that grow, and without the wisps but in the first two.
float depth_toward_sun(Sky sky, vec3 position, float density, float jitter) {
    float step = min(sky.clouds.thickness, sky.clouds.size) / 80;
    float way = step / 2;
    float depth = density * way;
    for (uint i = 0; i < sun_steps; ++i) {
        step *= 2.1;
        const vec3 point = position + sky.to_sun * (way + step * (i < 2 ? 0.5 : mix(0.2, 0.8, jitter)));
        const float body = cloud_body(sky.clouds, point);
        if (body > 0) {
            depth += step * (i < 2 ? cloud_density(sky.clouds, point, body) : smooth_cloud_density(sky.clouds, body));
        }
        way += step;
    }
    return depth;
}

// A low sun's rays run far through the layer, where other clouds take part of them.
float sun_past_neighbours(Sky sky, float level) {
    const CloudLayer clouds = sky.clouds;
    const float passed = (1 - level) * clouds.thickness * length(sun_slant(sky)) / clouds.size;
    return mix(0.3, 1, exp(-3 * clouds.coverage * (1 - level) * max(passed - 0.5, 0)));
}

// For 1 lux. Light scattered once or twice keeps its direction (Wrenninge 2013, "Oz: the great and volumetric"). The
// rest diffuses. Part of that soon leaves again, which shades a lump by how it faces the sun; the other part falls off
// as what passes a slab does.
float cloud_radiance(vec2 phases, float depth) {
    const float diffused = 0.2 / (1 + 0.5 * depth + 0.1 * depth * depth) + 0.075 / (1 + 0.11 * depth);
    return phases.x * exp(-depth) + phases.y * exp(-0.3 * depth) + diffused;
}

// What lies just above a point hides the sky from it.
vec3 ambient_radiance(CloudLayer clouds, CloudAmbience ambience, vec3 position) {
    const float level = level_in(clouds, position);
    const float overhead = cloud_body(clouds, position + vec3(0, 0.07 * clouds.thickness, 0));
    const float open = 1 / (1 + 7 * max(overhead, 0));
    const float through_slab = 0.75 / (1 + 0.044 * clouds.density * clouds.thickness * (1 - level));
    return ambience.above * mix(min(through_slab, 0.35), 1, open) * mix(0.7, 1, level) +
           ambience.below * mix(0.45, 0.1, level);
}

// Puts the atmosphere between the eye and a cloud, as if that were all at one distance.
void veil(inout CloudRay cloud, Sky sky, MediaRay ray, float way) {
    const SkyRay path = sky_ray(sky, sky.altitude + ray.origin.y / 1000, ray.direction);
    Haze haze = no_haze;
    for (uint i = 0; i < 4; ++i) {
        scatter_piece(haze, sky.atmosphere, path, vec2(i, i + 1) * way / 4000, 1, mean_cloud_light(sky.clouds));
    }
    cloud.light = cloud.light * haze.through + haze.light * sky.sunlight * (1 - cloud.through);
}

// Up to `limit` metres. It strides through clear air, and on meeting a cloud steps back and goes on in short steps.
CloudRay march_clouds(Sky sky, bool has_atmosphere, CloudAmbience ambience, MediaRay ray, float limit, float jitter) {
    const CloudLayer clouds = sky.clouds;
    const float horizon = cloud_horizon * clouds.size + max(abs(clouds.base), clouds.thickness);
    const vec2 whole = min(span_in(clouds, ray), horizon);
    const float end = min(whole.y, limit);
    CloudRay cloud = CloudRay(vec3(0), 1, vec2(end));
    if (!(whole.x < end)) return cloud;

    // Strides grow with distance, and never depend on `limit`, or a mountain's outline would show in the clouds.
    const float bias = clouds.size / 2;
    const float least = 2.5 * clouds.thickness / (clouds.steps * (whole.x + bias));
    const float growth = max(pow((whole.y + bias) / (whole.x + bias), 1.0 / clouds.steps) - 1, min(least, 0.05));
    const float cosine = dot(ray.direction, sky.to_sun);
    const vec2 phases = vec2(mix(henyey_greenstein(cosine, -0.2), henyey_greenstein(cosine, 0.85), 0.7),
                             0.6 * henyey_greenstein(cosine, 0.5));
    float way = whole.x + (whole.x + bias) * growth * jitter * fine_step_share;
    float weighted_way = 0;
    int fine_steps = 0;  // left before it strides again
    for (uint i = 0; i < 2 * clouds.steps && way < end && cloud.through > 0; ++i) {
        const float stride = (way + bias) * growth;
        const vec3 position = ray.origin + ray.direction * way;
        const float body = cloud_body(clouds, position);
        if (body > 0 && fine_steps == 0 && way - stride > whole.x) {
            way -= stride * (1 - fine_step_share);
            fine_steps = 4;
            continue;
        }
        fine_steps = body > 0 ? 4 : max(fine_steps - 1, 0);
        const float step = fine_steps > 0 ? stride * fine_step_share * (2 - cloud.through) : stride;
        const float density = body > 0 ? cloud_density(clouds, position, body) : 0;
        if (density > 0) {
            vec3 sun = sky.sunlight * sun_past_neighbours(sky, level_in(clouds, position));
            if (has_atmosphere) sun *= sun_through_atmosphere(sky, position);
            const vec3 radiance =
                sun * cloud_radiance(phases, depth_toward_sun(sky, position, density, fract(jitter + 0.382 * i))) +
                ambient_radiance(clouds, ambience, position);
            const float left = cloud.through * exp(-density * step);
            const float stopped = left < opaque_cloud ? cloud.through : cloud.through - left;
            cloud = CloudRay(cloud.light + radiance * stopped, cloud.through - stopped,
                             vec2(min(cloud.span.x, way), min(way + step, end)));
            weighted_way += way * stopped;
        }
        way += step;
    }
    if (cloud.through == 1) return cloud;
    const float mean_way = weighted_way / (1 - cloud.through);
    if (has_atmosphere) veil(cloud, sky, ray, mean_way);
    const float kept = 1 - smoothstep(0.5, 1, mean_way / horizon);
    return CloudRay(cloud.light * kept, mix(1, cloud.through, kept), cloud.span);
}

#endif
