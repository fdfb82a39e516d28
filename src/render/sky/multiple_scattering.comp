// The mean radiance that reaches a point after one bounce or more, taking the later bounces to be isotropic and to
// happen under the same light, so that they sum as a geometric series. A workgroup a texel, and a thread a direction.
#version 460

#include "render/sky/atmosphere.glsl"
#include "render/sky/sky_pass_data.h"

const uint direction_count = 128;
const uint steps = 24;

layout(local_size_x = direction_count) in;
layout(push_constant, scalar) uniform Push {
    AtmosphereTableParameters p;
};

shared vec3 first_bounces[direction_count];
shared vec3 returned_shares[direction_count];  // of uniform light

// On a Fibonacci spiral.
SkyRay ray_of(uint index, float height, float sun_up) {
    const float up = 1 - 2 * (index + 0.5) / direction_count;
    const float across = sqrt((1 - up * up) * max(1 - sun_up * sun_up, 0));
    return SkyRay(height, up, up * sun_up + across * cos(index * 2.39996323), sun_up);
}

void main() {
    const vec2 texel = vec2(gl_WorkGroupID.xy) / vec2(gl_NumWorkGroups.xy - 1);
    const float sun_root = 2 * texel.x - 1;
    const uint index = gl_LocalInvocationID.x;
    const SkyRay ray = ray_of(index, texel.y * texel.y * atmosphere_height, sun_root * abs(sun_root));
    const bool meets_ground = ray.up < horizon_cosine(ray.height);
    const float way = meets_ground ? way_to_ground(ray.height, ray.up) : way_to_space(ray.height, ray.up);

    vec3 light = vec3(0);
    vec3 returned = vec3(0);
    vec3 through = vec3(1);
    for (uint i = 0; i < steps; ++i) {
        const vec2 ends = piece_ends(i, steps, meets_ground) * way;
        const vec2 place = place_along(ray, (ends.x + ends.y) / 2);
        const Medium medium = medium_at(p.atmosphere, place.x);
        const vec3 depth = medium.extinction * (ends.y - ends.x);
        const vec3 scattered = through * (medium.air + medium.haze) * (ends.y - ends.x) * mean_transmittance(depth);
        light += scattered * sun_transmittance(p.atmosphere, place.x, place.y) / (4 * pi);
        returned += scattered;
        through *= exp(-depth);
    }
    if (meets_ground) {
        const float sun_up = place_along(ray, way).y;
        light += through * p.atmosphere.ground_color / pi * sun_transmittance(p.atmosphere, 0, sun_up) * max(sun_up, 0);
        returned += through * p.atmosphere.ground_color;
    }
    first_bounces[index] = light / direction_count;
    returned_shares[index] = returned / direction_count;
    barrier();
    if (index != 0) return;
    light = returned = vec3(0);
    for (uint i = 0; i < direction_count; ++i) {
        light += first_bounces[i];
        returned += returned_shares[i];
    }
    imageStore(images[p.target], ivec2(gl_WorkGroupID.xy), vec4(sqrt(light / max(1 - returned, 0.02) * sky_gain), 0));
}
