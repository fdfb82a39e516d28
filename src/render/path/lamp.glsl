// Suns, points, spheres and rectangles: sampling each, and meeting it with a ray.
#ifndef ORIEL_RENDER_PATH_LAMP_GLSL
#define ORIEL_RENDER_PATH_LAMP_GLSL

#include "render/lighting/punctual.glsl"
#include "render/path/light_tree.glsl"
#include "render/ray/cast_ray_data.h"

// The light that reaches a point from one direction.
struct LightSample {
    vec3 direction;
    float distance;
    vec3 light;     // the radiance over the density; or if the light has no size, its illuminance
    float density;  // by solid angle; 0 if the light has no size
};

const LightSample no_light = LightSample(vec3(0, 1, 0), 0, vec3(0), 0);

// True of a lamp without a size, and of one that looks less than two degrees wide. Paths would seldom find it in a
// sharp lobe, so the camera sees it there as a highlight, as in direct lighting.
bool is_small(LightSample arriving) {
    return arriving.density == 0 || arriving.density > 1000;
}

bool is_rectangle(Lamp lamp) {
    return (lamp.light.flags & light_rectangle) != 0;
}

// A sun or a sphere, as a point sees it.
struct LampDisc {
    vec3 axis;
    float distance;
    float height;  // 1 less the cosine of its angular radius; 0 if it has no size
    vec3 illuminance;
};

LampDisc disc_of(ViewRow view, Lamp lamp, vec3 position) {
    const Arrival arrival = arrival_at(view, lamp.light, position, 0);
    if (arrival.directional) return LampDisc(arrival.to_light, unlimited_distance, lamp.radius, lamp.light.intensity);
    const float distance2 = dot(arrival.offset, arrival.offset);
    const float sine2 = lamp.radius * lamp.radius / distance2;
    // Within its sphere it is a point that grows no brighter.
    return LampDisc(arrival.to_light, sqrt(distance2), sine2 < 1 ? sine2 / (1 + sqrt(1 - sine2)) : 0,
                    lamp.light.intensity * arrival.falloff / max(sine2, 1));
}

LightSample disc_toward(Lamp lamp, LampDisc disc, vec3 direction) {
    const float miss = disc.distance * length(cross(direction, disc.axis));
    const float distance =
        disc.distance == unlimited_distance || disc.height == 0
            ? disc.distance
            : disc.distance * dot(direction, disc.axis) - sqrt(max(lamp.radius * lamp.radius - miss * miss, 0));
    return LightSample(direction, distance, disc.illuminance * 2 / (2 - disc.height),
                       disc.height > 0 ? 1 / (2 * pi * disc.height) : 0);
}

// `offset` leads from the lit point to a point of the rectangle.
LightSample rectangle_toward(Lamp lamp, vec3 offset) {
    const float distance2 = max(dot(offset, offset), 1e-30);
    const vec3 direction = offset * inversesqrt(distance2);
    const float cosine = dot(direction, lamp.light.backward);
    const float reach2 = distance2 * lamp.light.inverse_range * lamp.light.inverse_range;
    if (!(cosine > 1e-6)) return no_light;
    return LightSample(direction, sqrt(distance2),
                       lamp.light.intensity * (max(1 - reach2 * reach2, 0) * cosine / distance2),
                       distance2 / (cosine * pi * lamp.light.cone_offset));
}

vec3 center_of(ViewRow view, Lamp lamp) {
    return from_origin(view, lamp.light.position_high, lamp.light.position_low);
}

LightSample sample_lamp(ViewRow view, Lamp lamp, vec3 position, vec2 random) {
    if (is_rectangle(lamp)) {
        return rectangle_toward(
            lamp, center_of(view, lamp) - position + mat2x3(lamp.half_width, lamp.half_height) * (2 * random - 1));
    }
    const LampDisc disc = disc_of(view, lamp, position);
    const float drop = disc.height * random.y;
    const vec2 aside = on_sphere(random.x, 0).xy * sqrt(drop * (2 - drop));
    return disc_toward(lamp, disc, frame_around(disc.axis) * vec3(aside, 1 - drop));
}

// What `sample_lamp` gives for a direction. Its density is 0 if the direction misses the lamp.
LightSample meet_lamp(ViewRow view, Lamp lamp, vec3 position, vec3 direction) {
    if (is_rectangle(lamp)) {
        const vec3 to_center = center_of(view, lamp) - position;
        const float distance = dot(to_center, lamp.light.backward) / dot(direction, lamp.light.backward);
        const vec2 place = abs((direction * distance - to_center) * mat2x3(lamp.half_width, lamp.half_height));
        const vec2 limits = vec2(dot(lamp.half_width, lamp.half_width), dot(lamp.half_height, lamp.half_height));
        return distance > 0 && all(lessThanEqual(place, limits)) ? rectangle_toward(lamp, direction * distance)
                                                                 : no_light;
    }
    const LampDisc disc = disc_of(view, lamp, position);
    const vec3 chord = direction - disc.axis;
    return dot(chord, chord) < 2 * disc.height ? disc_toward(lamp, disc, direction) : no_light;
}

// Of the first few.
float brightness_of_suns(ViewLights lights, uint count) {
    float sum = 0;
    for (uint sun = 0; sun < count; ++sun) sum += brightest(lights.lamps.at[sun].light.intensity);
    return sum;
}

// Among the first few, by their brightness.
uint choose_sun(ViewLights lights, uint count, float random, out float chance) {
    const float total = brightness_of_suns(lights, count);
    float left = random * total;
    uint sun = 0;
    for (; sun + 1 < count; ++sun) {
        left -= brightest(lights.lamps.at[sun].light.intensity);
        if (left < 0) break;
    }
    chance = total > 0 ? brightest(lights.lamps.at[sun].light.intensity) / total : 0;
    return sun;
}

#endif
