// One level of a blur pyramid, by a binomial filter of 6x6 texels of the level above.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "render/post/blur_pyramid.glsl"

const int side = 8;
const int taps = 6;
const int span = 2 * side + taps - 2;
const float weights[taps] = float[](1.0 / 32, 5.0 / 32, 10.0 / 32, 10.0 / 32, 5.0 / 32, 1.0 / 32);

layout(local_size_x = side, local_size_y = side) in;
layout(push_constant, scalar) uniform Push {
    BlurParameters p;
};

shared vec4 rows[span][side];

void main() {
    const View view = p.views.at[gl_WorkGroupID.z];
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    const ivec2 lane = ivec2(gl_LocalInvocationID.xy);
    const ivec2 size = view.size >> p.level;
    if (any(greaterThanEqual(texel - lane, size))) return;

    const ivec2 first = ivec2(texel.x, texel.y - lane.y) * 2 - (taps / 2 - 1);
    for (int row = lane.y; row < span; row += side) {
        vec4 sum = vec4(0);
        [[unroll]] for (int tap = 0; tap < taps; ++tap) {
            sum += weights[tap] * pyramid_texel(p.source, view, first + ivec2(tap, row), p.level - 1);
        }
        rows[row][lane.x] = sum;
    }
    barrier();

    vec4 sum = vec4(0);
    [[unroll]] for (int tap = 0; tap < taps; ++tap)
        sum += weights[tap] * rows[lane.y * 2 + tap][lane.x];
    if (all(lessThan(texel, size))) imageStore(images[p.target], (view.atlas_offset >> p.level) + texel, sum);
}
