#version 460

#include "render/ambient/denoise.glsl"

float likeness(View view, ivec2 neighbour) {
    return 1;
}

void main() {
    const View view = p.screen.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const float depth = depth_at(p.screen, view, pixel);
    if (depth > 0) imageStore(images[p.target], view.atlas_offset + pixel, denoise(view, pixel, depth));
}
