// How wide the thing is that each cell of level 1 shows, so that occlusion does not take a pole for a wall.
#version 460

#include "render/screen_space/screen.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    MeasureParameters p;
};

const int steps[] = {1, 2, 3, 5, 8, 13};  // cells
const float boundless = 1e6;
// A thing ends where the picture falls back by more than this for each metre across.
const float steepest_slope = 3;

// In cells, from the middle of this one.
float extent(ViewRow view, ivec2 cell, ivec2 direction, float ahead) {
    const float cell_metres = pixel_size(view, ahead) * coarse_ratio;
    float result = boundless;
    [[unroll]] for (int i = steps.length() - 1; i >= 0; --i) {
        const ivec2 other = cell + direction * steps[i];
        if (any(greaterThanEqual(uvec2(other * coarse_ratio + sparse_offset), uvec2(view.size)))) continue;
        const float depth = p.screen.sparse.at[sparse_index(p.screen, gl_WorkGroupID.z, other)];
        if (depth <= 0 || view_distance(view, depth) > ahead + steepest_slope * steps[i] * cell_metres) {
            result = i == 0 ? 0.5 : (steps[i] + steps[max(i - 1, 0)]) / 2.0;
        }
    }
    return result;
}

void main() {
    const ViewRow view = p.screen.views.at[gl_WorkGroupID.z];
    const ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, cell << coarse_shift)) return;
    const uint index = sparse_index(p.screen, gl_WorkGroupID.z, cell);
    const float depth = p.screen.sparse.at[index];
    float width = 0;
    if (depth > 0) {
        const float ahead = view_distance(view, depth);
        width = min(extent(view, cell, ivec2(1, 0), ahead) + extent(view, cell, ivec2(-1, 0), ahead),
                    extent(view, cell, ivec2(0, 1), ahead) + extent(view, cell, ivec2(0, -1), ahead));
    }
    p.occluders.at[index] = vec2(depth, width * coarse_ratio);
}
