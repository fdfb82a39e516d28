// Puts the deep layers of a pixel between its nearest ones and the opaque picture.
#version 460

#include "gpu/heap.glsl"
#include "render/translucency/deep.glsl"

layout(local_size_x = deep_group_size) in;
layout(push_constant, scalar) uniform Push {
    FinishDeepParameters p;
};

void main() {
    const uint index =
        (gl_WorkGroupID.y * groups_per_row + gl_WorkGroupID.x) * deep_group_size + gl_LocalInvocationID.x;
    if (index >= min(uint(p.deep.header.at[0].totals), p.deep.capacity)) return;
    const DeepPixel pixel = DeepPixels(p.deep.items).at[index];
    const vec4 through = exp(-from_sums(pixel.absorbances));
    const vec4 light = from_sums(pixel.light);
    // What they cover together is known exactly, which corrects the estimates.
    const float opacity = 1 - exp(-float(pixel.moments[0]) / deep_sum_unit);
    const float correction = min(light.a, opacity) > 1e-5 ? opacity / light.a : 1;
    const vec3 color =
        pixel.front_light + pixel.front_through * light.rgb * correction + pixel.behind.rgb * through.rgb;
    imageStore(images[p.target], unpack_pixel(pixel.texel),
               min(vec4(color, 1 - (1 - pixel.behind.a) * through.a), p.largest_value));
}
