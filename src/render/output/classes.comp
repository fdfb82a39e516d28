// The class of each pixel's id.
#version 460

#include "render/core/view.glsl"
#include "render/output/classes.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    ClassParameters p;
};

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    p.target.at[index] = class_of(p.classes, gl_WorkGroupID.z, p.ids.at[index]);
}
