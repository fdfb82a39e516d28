// Adds what the last LDR material left to the display picture.
#version 460

#include "gpu/heap.glsl"
#include "render/core/view.glsl"
#include "render/post/accumulate.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    GatherParameters p;
};

void main() {
    const ViewRow view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const vec4 encoded = texelFetch(textures[p.source], view.atlas_offset + pixel, 0);
    add_to_display(p.display, view, pixel, light_of(encoded));
}
