// All levels of the coarse depths in one dispatch: a workgroup for each tile, and a thread for each cell of level 1.
#version 460

#include "render/screen_space/screen.glsl"

const int side = int(coarse_tile_size / coarse_ratio);
const int ratio = int(coarse_ratio);
const vec2 no_surface = vec2(0, 2);

layout(local_size_x = side, local_size_y = side) in;
layout(push_constant, scalar) uniform Push {
    ScreenAccess screen;
};

shared vec2 fine[side][side];
shared vec2 middle[ratio][ratio];

vec2 join(vec2 one, vec2 other) {
    return vec2(max(one.x, other.x), min(one.y, other.y));
}

vec2 read_cell(ViewRow view, ivec2 cell) {
    vec2 bounds = no_surface;
    [[unroll]] for (int i = 0; i < ratio * ratio; ++i) {
        const ivec2 offset = ivec2(i % ratio, i / ratio);
        const ivec2 pixel = cell * ratio + offset;
        const float depth = contains(view, pixel) ? depth_at(screen, view, pixel) : 0;
        if (depth > 0) bounds = join(bounds, vec2(depth));
        if (offset == ivec2(sparse_offset)) screen.sparse.at[sparse_index(screen, gl_WorkGroupID.z, cell)] = depth;
    }
    return bounds;
}

void main() {
    const uint view_index = gl_WorkGroupID.z;
    const ivec2 tile = ivec2(gl_WorkGroupID.xy);
    const ivec2 thread = ivec2(gl_LocalInvocationID.xy);
    vec2 bounds = read_cell(screen.views.at[view_index], tile * side + thread);
    screen.bounds.at[bounds_index(screen, view_index, 1, tile * side + thread)] = bounds;
    fine[thread.y][thread.x] = bounds;
    barrier();

    if (all(lessThan(thread, ivec2(ratio)))) {
        bounds = no_surface;
        for (int i = 0; i < ratio * ratio; ++i) {
            bounds = join(bounds, fine[thread.y * ratio + i / ratio][thread.x * ratio + i % ratio]);
        }
        screen.bounds.at[bounds_index(screen, view_index, 2, tile * ratio + thread)] = bounds;
        middle[thread.y][thread.x] = bounds;
    }
    barrier();

    if (thread == ivec2(0)) {
        for (int i = 1; i < ratio * ratio; ++i) bounds = join(bounds, middle[i / ratio][i % ratio]);
        screen.bounds.at[bounds_index(screen, view_index, 3, tile)] = bounds;
    }
}
