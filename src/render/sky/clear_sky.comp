// The sky without clouds, as sample_clear_sky reads it.
#version 460

#include "render/sky/atmosphere.glsl"
#include "render/sky/sky_pass_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    SkyCaptureParameters p;
};

const uint steps = 40;

// Under the sun, and a sky as bright as the mean of the light around.
vec3 ground_radiance(Atmosphere atmosphere, float sun_up) {
    const vec3 direct = sun_transmittance(atmosphere, 0, sun_up) * max(sun_up, 0) / pi;
    const vec3 diffuse = max(2 * multiple_scattering(atmosphere, 0, sun_up) - direct * atmosphere.ground_color, 0) /
                         (1 + atmosphere.ground_color);
    return atmosphere.ground_color * (direct + diffuse);
}

void main() {
    const SkyCapture capture = p.captures.at[gl_WorkGroupID.z];
    const Sky sky = capture.sky;
    const ivec2 size = imageSize(images[capture.written.clear]);
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, size))) return;

    const bool below = texel.y >= size.y / 2;
    const vec2 roots = vec2(texel.x, texel.y % (size.y / 2)) / vec2(size.x - 1, size.y / 2 - 1);
    const float horizon = acos(horizon_cosine(sky.altitude));
    const float zenith = mix(horizon, below ? pi : 0, roots.y * roots.y);
    const float across = sin(zenith) * length(sky.to_sun.xz) * cos(pi * roots.x * roots.x);
    const float up = cos(zenith);
    const SkyRay ray = SkyRay(sky.altitude, up, clamp(up * sky.to_sun.y + across, -1, 1), sky.to_sun.y);
    const float way =
        below ? min(way_to_ground(ray.height, up), sqrt(squared_horizon(ray.height))) : way_to_space(ray.height, up);

    Haze haze = Haze(vec3(0), vec3(1));
    for (uint i = 0; i < steps; ++i) {
        scatter_piece(haze, sky.atmosphere, ray, piece_ends(i, steps, below) * way, 1, 1);
    }
    if (below) haze.light += haze.through * ground_radiance(sky.atmosphere, place_along(ray, way).y);
    imageStore(images[capture.written.clear], texel, vec4(min(haze.light * sky.sunlight / sky.scale, 65504), 1));
}
