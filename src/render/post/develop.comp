#version 460

#include "gpu/heap.glsl"
#include "render/post/post_data.h"
#include "render/view.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    DevelopParameters p;
};

void main() {
    const View view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const vec4 color = texelFetch(textures[p.hdr], view.atlas_offset + pixel, 0);
    if (uint64_t(p.display) != 0) p.display.at[index] = packUnorm4x8(vec4(pow(color.rgb, vec3(1 / 2.2)), color.a));
    for (uint i = 0; i < 4 && uint64_t(p.linear) != 0; ++i) {
        p.linear.at[index * 4 + i] = floatBitsToUint(i < 3 ? color[i] / view.exposure : color[i]);
    }
}
