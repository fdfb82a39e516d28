// The medium and its tables, after Hillaire 2020, "A scalable and production ready sky and atmosphere rendering
// technique". Lengths are kilometres. Radii near 6,360 would lose a camera's height, so all is worked out from heights.
#ifndef ORIEL_RENDER_SKY_ATMOSPHERE_GLSL
#define ORIEL_RENDER_SKY_ATMOSPHERE_GLSL

#include "gpu/heap.glsl"
#include "render/core/directions.glsl"
#include "render/sky/media_data.h"

const float air_scale_height = 8;
const float haze_scale_height = 1.2;
const float ozone_height = 25;
const float ozone_half_width = 15;

// Over this cosine each way, the sun sinks behind the planet.
const float sunset_width = 0.0047;

// The square of the distance from a height to its horizon.
float squared_horizon(float height) {
    return height * (2 * planet_radius + height);
}

// The cosine from the zenith to the horizon.
float horizon_cosine(float height) {
    return -sqrt(squared_horizon(height)) / (planet_radius + height);
}

float height_along(float height, float cosine, float way) {
    const float squared = squared_horizon(height) + way * (way + 2 * (planet_radius + height) * cosine);
    return clamp(squared / (sqrt(squared + planet_radius * planet_radius) + planet_radius), 0, atmosphere_height);
}

float way_to_space(float height, float cosine) {
    const float along = (planet_radius + height) * cosine;
    const float room = max(squared_horizon(atmosphere_height) - squared_horizon(height), 0);
    const float root = sqrt(along * along + room);
    return along > 0 ? room / (root + along) : root - along;
}

// For a ray that points below the horizon.
float way_to_ground(float height, float cosine) {
    const float along = (planet_radius + height) * cosine;
    return squared_horizon(height) / max(sqrt(max(along * along - squared_horizon(height), 0)) - along, 1e-9);
}

struct Medium {
    vec3 air;  // what each scatters
    float haze;
    vec3 extinction;
};

Medium medium_at(Atmosphere atmosphere, float height) {
    const vec3 air = atmosphere.air_scattering * exp(-height / air_scale_height);
    const float haze = exp(-height / haze_scale_height);
    const float ozone = max(1 - abs(height - ozone_height) / ozone_half_width, 0);
    return Medium(air, atmosphere.haze_scattering * haze,
                  air + atmosphere.haze_extinction * haze + atmosphere.ozone_absorption * ozone);
}

float henyey_greenstein(float cosine, float anisotropy) {
    const float squared = 1 + anisotropy * (anisotropy - 2 * cosine);
    return (1 - anisotropy * anisotropy) / (4 * pi * squared * sqrt(squared));
}

// The mean transmittance over an optical depth. Its closed form cancels near 0.
float mean_transmittance(float depth) {
    return depth < 0.02 ? 1 - depth * (0.5 - depth / 6) : (1 - exp(-depth)) / depth;
}

vec3 mean_transmittance(vec3 depth) {
    return vec3(mean_transmittance(depth.r), mean_transmittance(depth.g), mean_transmittance(depth.b));
}

// The outer texels of a table lie at 0 and 1.
vec3 sample_table(uint image, vec2 place) {
    const vec2 size = textureSize(textures[nonuniformEXT(image)], 0);
    return textureLod(nonuniformEXT(sampler2D(textures[nonuniformEXT(image)], samplers[clamp_sampler])),
                      (place * (size - 1) + 0.5) / size, 0)
        .rgb;
}

// The shortest and the longest way to space. The table of optical depths runs between them across, and by the distance
// to the horizon down (Bruneton 2017, "Precomputed atmospheric scattering: a new implementation").
vec2 ways_to_space(float height) {
    return vec2(atmosphere_height - height, sqrt(squared_horizon(height)) + sqrt(squared_horizon(atmosphere_height)));
}

vec3 transmittance_to_space(Atmosphere atmosphere, float height, float cosine) {
    const vec2 ways = ways_to_space(height);
    const vec2 place = vec2((way_to_space(height, cosine) - ways.x) / (ways.y - ways.x),
                            sqrt(squared_horizon(height) / squared_horizon(atmosphere_height)));
    return exp(-sample_table(atmosphere.depths, place));
}

// What reaches a point of the sun's light.
vec3 sun_transmittance(Atmosphere atmosphere, float height, float sun_cosine) {
    const float risen = smoothstep(-sunset_width, sunset_width, sun_cosine - horizon_cosine(height));
    return transmittance_to_space(atmosphere, height, sun_cosine) * risen;
}

// Its table is densest near the ground and around sunset, and holds square roots, which fade more evenly at twilight.
vec3 multiple_scattering(Atmosphere atmosphere, float height, float sun_cosine) {
    const vec2 place = vec2(0.5 + 0.5 * sign(sun_cosine) * sqrt(abs(sun_cosine)), sqrt(height / atmosphere_height));
    const vec3 root = sample_table(atmosphere.multiple, place);
    return root * root / sky_gain;
}

// A ray through the atmosphere, by its cosines to the zenith and to the sun, and that of the sun to the zenith.
struct SkyRay {
    float height;
    float up;
    float to_sun;
    float sun_up;
};

SkyRay sky_ray(Sky sky, float height, vec3 direction) {
    return SkyRay(clamp(height, 0, atmosphere_height), direction.y, dot(direction, sky.to_sun), sky.to_sun.y);
}

// The height some way along a ray, and the sun's cosine there.
vec2 place_along(SkyRay ray, float way) {
    const float height = height_along(ray.height, ray.up, way);
    const float cosine = ((planet_radius + ray.height) * ray.sun_up + way * ray.to_sun) / (planet_radius + height);
    return vec2(height, clamp(cosine, -1, 1));
}

// The ends of one of a ray's pieces, from 0 to 1. They are shortest where the air is densest.
vec2 piece_ends(uint index, uint count, bool meets_ground) {
    const vec2 shares = vec2(index, index + 1) / count;
    return meets_ground ? shares * (2 - shares) : shares * shares;
}

// Adds a piece of a ray, under a sun of 1 lux that reaches the share `sunlit` of it. Its medium is `thickening` times
// as dense as it really is.
void scatter_piece(inout Haze haze, Atmosphere atmosphere, SkyRay ray, vec2 ends, float thickening, float sunlit) {
    const vec2 place = place_along(ray, (ends.x + ends.y) / 2);
    const Medium medium = medium_at(atmosphere, place.x);
    const vec3 phased = medium.air * (3 / (16 * pi)) * (1 + ray.to_sun * ray.to_sun) +
                        medium.haze * henyey_greenstein(ray.to_sun, atmosphere.haze_anisotropy);
    const vec3 source = phased * sunlit * sun_transmittance(atmosphere, place.x, place.y) +
                        (medium.air + medium.haze) * multiple_scattering(atmosphere, place.x, place.y);
    const float way = (ends.y - ends.x) * thickening;
    haze.light += haze.through * source * way * mean_transmittance(medium.extinction * way);
    haze.through *= exp(-medium.extinction * way);
}

// The image of the clear sky. Across: the root of the angle around the zenith from the sun. Down: the root of the angle
// from the horizon, the upper half rising and the lower one falling. The halves are never filtered together.
vec3 sample_clear_sky(Sky sky, uint image, vec3 direction) {
    const float horizon = acos(horizon_cosine(sky.altitude));
    const float zenith = atan(length(direction.xz), direction.y);
    const float side = abs(direction.x * sky.to_sun.z - direction.z * sky.to_sun.x);
    const float around = atan(side, dot(direction.xz, sky.to_sun.xz) + 1e-20);
    const bool below = zenith > horizon;
    const float away = sqrt(below ? (zenith - horizon) / (pi - horizon) : 1 - zenith / horizon);
    const float rows = textureSize(textures[nonuniformEXT(image)], 0).y;
    const float row = away * (rows / 2 - 1) + (below ? rows / 2 : 0);
    return sample_table(image, vec2(sqrt(around / pi), row / (rows - 1))) * sky.scale;
}

// Darker toward its rim, and together as bright as the sun's light.
vec3 sun_disc(Sky sky, float radius, vec3 direction, float pixel_radians) {
    const float angle = length(direction - sky.to_sun);
    const float covered = clamp((radius - angle) / max(pixel_radians, 1e-9) + 0.5, 0, 1);
    if (radius == 0 || covered == 0 || direction.y < horizon_cosine(sky.altitude)) return vec3(0);
    const float limb = (0.4 + 0.6 * sqrt(max(1 - angle * angle / (radius * radius), 0))) / 0.8;
    return sky.sunlight * transmittance_to_space(sky.atmosphere, sky.altitude, direction.y) *
           (covered * limb / (pi * radius * radius));
}

// What the atmosphere leaves of the sun's light at a point, given from the eye in metres.
vec3 sun_through_atmosphere(Sky sky, vec3 position) {
    const vec3 point = position / 1000;
    const float height = sky.altitude + point.y + dot(point.xz, point.xz) / (2 * planet_radius);
    const vec3 zenith = normalize(vec3(point.x, planet_radius, point.z));
    return sun_transmittance(sky.atmosphere, clamp(height, 0, atmosphere_height), dot(zenith, sky.to_sun));
}

#endif
