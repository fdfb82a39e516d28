// The volume of rounded lumps that clouds are carved from.
#version 460

#include "gpu/heap.glsl"
#include "render/sky/sky_pass_data.h"
#include "render/sky/tiling_noise.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    CloudNoiseParameters p;
};

void main() {
    const vec3 place = (gl_GlobalInvocationID + 0.5) / p.side;
    const float sum = 0.46 * billow_noise(place * 4, 4) + 0.28 * billow_noise(place * 8, 8) +
                      0.17 * billow_noise(place * 16, 16) + 0.09 * billow_noise(place * 32, 32);
    imageStore(volume_images[p.target], ivec3(gl_GlobalInvocationID), vec4(clamp((sum - 0.38) / 0.55, 0, 1)));
}
