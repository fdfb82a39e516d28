// Sums a captured panorama into patches.
#version 460

#include "render/light/environment.glsl"
#include "render/sky/sky_pass_data.h"

layout(local_size_x = 64) in;
layout(push_constant, scalar) uniform Push {
    SkyCaptureParameters p;
};

const uint taps = 6;  // each way

void main() {
    const uint index = gl_GlobalInvocationID.x;
    const vec2 grid = vec2(2, 1) * sky_patch_rows;
    const vec2 corner = vec2(index % (2 * sky_patch_rows), index / (2 * sky_patch_rows));
    vec4 power = vec4(0);
    for (uint i = 0; i < taps * taps; ++i) {
        const vec2 place = (corner + (vec2(i % taps, i / taps) + 0.5) / taps) / grid;
        power +=
            vec4(sample_panorama(p.captures.at[gl_WorkGroupID.z].sampled.panorama, place, 0), 1) * sin(pi * place.y);
    }
    p.patches.at[gl_WorkGroupID.z * sky_patch_count + index] =
        SkyPatch(power, vec4(panorama_direction((corner + 0.5) / grid), 0));
}
