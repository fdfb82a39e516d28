// The map of where clouds stand. Red is spread evenly from 0 to 1, so that a threshold covers a known share. Green is
// how tall they grow.
#version 460

#include "gpu/heap.glsl"
#include "render/sky/sky_pass_data.h"
#include "render/sky/tiling_noise.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    CloudNoiseParameters p;
};

// Of one octave of value noise, on a plane through its lattice.
const float deviation = 0.215;

void main() {
    const vec3 place = vec3((gl_GlobalInvocationID.xy + 0.5) / p.side, 0);
    const float weights[] = {0.35, 0.55, 1, 0.7, 0.3};
    float sum = 0;
    float variance = 0;
    for (int octave = 0; octave < weights.length(); ++octave) {
        const int period = int(cloud_period) / 2 << octave;
        sum += (value_noise(place * period + vec3(0.37, 0.61, 0) * octave, period) - 0.5) * weights[octave];
        variance += weights[octave] * weights[octave];
    }
    // The logistic curve is close to the normal distribution's.
    const float rank = 1 / (1 + exp(-1.7 * sum / (deviation * sqrt(variance))));
    imageStore(images[p.target], ivec2(gl_GlobalInvocationID.xy),
               vec4(rank, value_noise(place * cloud_period + vec3(0, 0, 3), int(cloud_period)), 0, 0));
}
