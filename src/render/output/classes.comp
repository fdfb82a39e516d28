// The class of each pixel's id.
#version 460

#include "render/core/view.glsl"
#include "render/output/output_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    ClassParameters p;
};

uint class_of(uint id, uvec2 range) {
    while (range.x < range.y) {
        const uint middle = (range.x + range.y) / 2;
        const uvec3 run = p.runs.at[middle];
        if (id >= run.x && id < run.y) return run.z;
        range = id < run.x ? uvec2(range.x, middle) : uvec2(middle + 1, range.y);
    }
    return 0;
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    p.target.at[index] = class_of(p.ids.at[index], p.ranges.at[gl_WorkGroupID.z]);
}
