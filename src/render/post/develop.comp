// Adds one sample to a picture. The display picture averages its samples after the tone curve: before it, a sliver of
// something very bright would turn its whole pixel white and leave a jagged edge.
#version 460

#include "gpu/heap.glsl"
#include "render/post/tonemap.glsl"
#include "render/view.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    DevelopParameters p;
};

// Returns the mean so far. Without a sum, there is only this sample.
vec4 accumulate(Colors sum, uint index, vec4 color) {
    if (uint64_t(sum) == 0) return color;
    if (p.samples_taken > 0) color += sum.at[index];
    sum.at[index] = color;
    return color / float(p.samples_taken + 1);
}

vec3 straight(vec4 premultiplied) {
    return premultiplied.a > 0 ? premultiplied.rgb / premultiplied.a : vec3(0);
}

// Bayer's 4x4 ordered dither, which hides the steps in smooth gradients and compresses far better than noise. It stays
// under half a level, so a colour that eight bits can hold comes out flat.
float dither(ivec2 pixel) {
    const int mixed = pixel.x ^ pixel.y;
    const int rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;
    return (rank - 7.5) / 18 / 255;
}

// The linear operator is for measuring, and so is only rounded.
uint encode(vec4 shown, ivec2 pixel) {
    const float offset = p.tone_operator == tone_linear ? 0 : dither(pixel);
    return packUnorm4x8(vec4(to_srgb(straight(shown)) + offset, shown.a));
}

void main() {
    const View view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const vec4 color = texelFetch(textures[p.hdr], view.atlas_offset + pixel, 0);

    // Additive light over no background covers nothing, and straight alpha could not show it.
    const float alpha = color.a > 0 ? color.a : min(max(max(color.r, color.g), color.b), 1);
    const vec3 mapped = tone_map(p.tone_operator, straight(vec4(color.rgb, alpha)));
    const vec4 shown = accumulate(p.display_sum, index, vec4(mapped, 1) * alpha);
    if (uint64_t(p.display) != 0) p.display.at[index] = encode(shown, pixel);

    const vec4 radiance = accumulate(p.linear_sum, index, vec4(color.rgb / view.exposure, color.a));
    if (uint64_t(p.linear) != 0) p.linear.at[index] = radiance;
}
