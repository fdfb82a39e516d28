// The optical depth from any height to space, in any direction above the horizon.
#version 460

#include "render/sky/atmosphere.glsl"
#include "render/sky/sky_pass_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    AtmosphereTableParameters p;
};

const uint steps = 96;

void main() {
    const vec2 place = vec2(gl_GlobalInvocationID.xy) / (imageSize(images[p.target]) - 1);
    const float squared = place.y * place.y * squared_horizon(atmosphere_height);
    const float height =
        min(squared / (sqrt(squared + planet_radius * planet_radius) + planet_radius), atmosphere_height);
    const vec2 ways = ways_to_space(height);
    const float way = max(mix(ways.x, ways.y, place.x), 1e-6);
    const float cosine =
        (squared_horizon(atmosphere_height) - squared - way * way) / (2 * (planet_radius + height) * way);
    vec3 depth = vec3(0);
    for (uint i = 0; i < steps; ++i) {
        const float share = (i + 0.5) / steps;
        const float there = height_along(height, clamp(cosine, -1, 1), way * share * share);
        depth += medium_at(p.atmosphere, there).extinction * (2 * share * way / steps);
    }
    imageStore(images[p.target], ivec2(gl_GlobalInvocationID.xy), vec4(depth, 0));
}
