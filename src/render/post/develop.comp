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

void main() {
    const View view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const vec4 color = texelFetch(textures[p.hdr], view.atlas_offset + pixel, 0);

    const vec4 shown = accumulate(p.display_sum, index, vec4(tone_map(p.tone_operator, straight(color)), 1) * color.a);
    if (uint64_t(p.display) != 0) p.display.at[index] = packUnorm4x8(vec4(to_srgb(straight(shown)), shown.a));

    const vec4 radiance = accumulate(p.linear_sum, index, vec4(color.rgb / view.exposure, color.a));
    if (uint64_t(p.linear) != 0) p.linear.at[index] = radiance;
}
