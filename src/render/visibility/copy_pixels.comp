// Copies a visibility buffer, several times as fast as a transfer command does.
#version 460

#include "render/core/view.glsl"
#include "render/visibility/layers.glsl"

layout(local_size_x = 32, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    CopyPixelsParameters p;
};

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    MutablePixels(p.target).at[index] = packUint2x32(p.source.at[index]);
}
