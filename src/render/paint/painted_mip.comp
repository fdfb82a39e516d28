// One mip of a painted texture, with the box filter of asset/image/texture.cpp. A channel under which nothing has been
// painted keeps the value that it was cooked with, so that an alpha test keeps its coverage.
#version 460
#include "render/paint/paint_pass_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    PaintedMipParameters p;
};

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, p.size))) return;
    // Where a side is odd, a texel covers parts of three.
    const vec2 ratio = vec2(p.size_above) / vec2(p.size);
    const vec2 low = vec2(texel) * (ratio - 2);
    vec4 plain = vec4(0);
    vec3 weighed = vec3(0);
    uint changes = 0;
    for (int i = 0; i < 9; ++i) {
        const ivec2 offset = ivec2(i % 3, i / 3);
        const vec2 shares = max(min(vec2(offset + 1), low + ratio) - max(vec2(offset), low), 0) / ratio;
        if (shares.x * shares.y < 1e-6) continue;
        const ivec2 source = min(texel * 2 + offset, p.size_above - 1);
        const uint word = p.above.at[source.y * p.size_above.x + source.x];
        const vec4 color = decode_texel(word, p.srgb != 0);
        changes |= word ^ p.base_above.at[source.y * p.size_above.x + source.x];
        plain += color * (shares.x * shares.y);
        weighed += color.rgb * (color.a * shares.x * shares.y);
    }
    const bool weighs = p.alpha_weighs != 0 && plain.a > 0;
    const uint filtered = encode_texel(vec4(weighs ? weighed / plain.a : plain.rgb, plain.a), p.srgb != 0);
    uint changed = weighs && changes >> 24 != 0 ? ~0u : 0;
    for (uint byte = 0xff; byte != 0; byte <<= 8) changed |= (changes & byte) != 0 ? byte : 0;
    const int index = texel.y * p.size.x + texel.x;
    p.target.at[index] = (filtered & changed) | (p.base.at[index] & ~changed);
}
