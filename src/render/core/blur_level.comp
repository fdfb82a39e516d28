// One level of a blur pyramid, by a binomial filter of 6x6 texels of the level above.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "render/core/blur_pyramid.glsl"

const int side = 8;
const int taps = 6;
const int span = 2 * side + taps - 2;
const int rows_per_lane = (span + side - 1) / side;
const float weights[taps] = float[](1.0 / 32, 5.0 / 32, 10.0 / 32, 10.0 / 32, 5.0 / 32, 1.0 / 32);

layout(constant_id = 2) const bool reads_sharp = false;

layout(local_size_x = side, local_size_y = side) in;
layout(push_constant, scalar) uniform Push {
    BlurParameters p;
};

shared vec4 rows[rows_per_lane * side][side];

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    const ivec2 lane = ivec2(gl_LocalInvocationID.xy);
    const ivec2 size = view.size >> p.level;
    if (any(greaterThanEqual(texel - lane, size))) return;

    const ivec2 first = ivec2(texel.x, texel.y - lane.y) * 2 - (taps / 2 - 1);
    // All rows are read before any is waited for.
    const int above = reads_sharp ? 0 : max(p.level - 1, 1);
    vec4 sums[rows_per_lane];
    [[unroll]] for (int turn = 0; turn < rows_per_lane; ++turn) {
        sums[turn] = vec4(0);
        [[unroll]] for (int tap = 0; tap < taps; ++tap) {
            const ivec2 place = pyramid_place(view, first + ivec2(tap, min(lane.y + turn * side, span - 1)), above);
            sums[turn] += weights[tap] * texelFetch(textures[reads_sharp ? p.source.sharp : p.source.blurred], place,
                                                    max(above - 1, 0));
        }
    }
    [[unroll]] for (int turn = 0; turn < rows_per_lane; ++turn)
        rows[lane.y + turn * side][lane.x] = sums[turn];
    barrier();

    vec4 sum = vec4(0);
    [[unroll]] for (int tap = 0; tap < taps; ++tap)
        sum += weights[tap] * rows[lane.y * 2 + tap][lane.x];
    if (all(lessThan(texel, size))) imageStore(images[p.target], (view.atlas_offset >> p.level) + texel, sum);
}
