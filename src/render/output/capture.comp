// One level of a captured texture.
#version 460

#include "gpu/heap.glsl"
#include "render/output/capture_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    CaptureParameters p;
};

const float largest_half = 65504;

// A box filter. Where a side is odd, a texel covers parts of three.
vec4 shrink(ivec2 texel) {
    const int above = int(p.level) - 1;
    const ivec2 source_size = textureSize(textures[p.source], above);
    const vec2 ratio = vec2(source_size) / vec2(p.size);
    const vec2 low = vec2(texel) * ratio;
    vec4 sum = vec4(0);
    for (int i = 0; i < 9; ++i) {
        const ivec2 source = texel * 2 + ivec2(i % 3, i / 3);
        const vec2 share = max(min(vec2(source + 1), low + ratio) - max(vec2(source), low), 0);
        sum += share.x * share.y * texelFetch(textures[p.source], min(source, source_size - 1), above);
    }
    return sum / (ratio.x * ratio.y);
}

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, p.size)) || p.overflow.at[0] != 0) return;
    const int column = p.flips != 0 ? p.size.x - 1 - texel.x : texel.x;
    const vec4 color = p.level == 0 ? p.linear.at[p.first_pixel + texel.y * p.row_pitch + column] : shrink(texel);
    imageStore(images[p.target], texel, min(color, largest_half));
}
