// Sums each column of froxels from the eye outward, in place.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "render/sky/ray_grid.glsl"
#include "render/sky/sky_pass_data.h"

layout(local_size_x = 32, local_size_y = 1) in;
layout(push_constant, scalar) uniform Push {
    MediaGridParameters p;
};

// Loading this many at once hides their latency, which few threads could not.
const uint batch = 16;

void main() {
    const RayGrid grid = p.media.at[gl_WorkGroupID.z].froxels;
    const ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, grid.size))) return;
    Froxels cells = Froxels(address_of(p.media, grid));
    vec4 sum = vec4(0);
    for (uint first = 1; first <= fog_slices; first += batch) {
        vec4 own[batch];
        [[unroll]] for (uint i = 0; i < batch; ++i)
            own[i] = cells.at[index_in(grid, cell, first + i)];
        [[unroll]] for (uint i = 0; i < batch; ++i) {
            sum += vec4(own[i].rgb * exp(-sum.a), own[i].a);
            cells.at[index_in(grid, cell, first + i)] = sum;
        }
    }
}
