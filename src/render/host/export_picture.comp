// One view's colour or depth, packed as the texels of the host's image.
#version 460

#include "render/core/view.glsl"
#include "render/host/host_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    ExportParameters p;
};

uint texel_of(uint index) {
    if (p.kind == export_depth) return floatBitsToUint(clamp(uintBitsToFloat(p.source.at[index * 2 + 1]), 0, 1));
    const uint rgba = p.source.at[index];
    return p.kind == export_rgba ? rgba : (rgba & 0xff00ff00) | (rgba & 0xff) << 16 | (rgba >> 16 & 0xff);
}

void main() {
    if (p.overflow.at[0] != 0) return;
    const ViewRow view = p.views.at[p.view];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (contains(view, pixel)) p.target.at[pixel.y * view.size.x + pixel.x] = texel_of(pixel_index(view, pixel));
}
