// SMAA's third pass: a pixel takes light from its neighbours along the axis with the larger area.
#version 460

#include "render/core/color.glsl"
#include "render/post/smaa.glsl"

vec4 weights_at(ViewRow view, ivec2 pixel) {
    const vec4 weights = texelFetch(textures[p.weights], view.atlas_offset + min(pixel, view.size - 1), 0);
    return contains(view, pixel) ? weights : vec4(0);
}

vec4 light_at(ViewRow view, ivec2 pixel) {
    return light_of(unpackUnorm4x8(display_word(view, pixel)));
}

uint blended(ViewRow view, ivec2 pixel) {
    const vec4 own = weights_at(view, pixel);
    const vec2 upright = vec2(own.x, weights_at(view, pixel + ivec2(0, 1)).y);
    const vec2 level = vec2(own.z, weights_at(view, pixel + ivec2(1, 0)).w);
    const bool is_level = max(level.x, level.y) > max(upright.x, upright.y);
    const vec2 shares = is_level ? level : upright;
    if (shares == vec2(0)) return display_word(view, pixel);
    const ivec2 step = is_level ? ivec2(1, 0) : ivec2(0, 1);
    const vec4 light = light_at(view, pixel) * max(1 - shares.x - shares.y, 0) +
                       light_at(view, pixel - step) * shares.x + light_at(view, pixel + step) * shares.y;
    return packUnorm4x8(vec4(to_srgb(straight(light)), light.a));
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (contains(view, pixel)) p.result.at[pixel_index(view, pixel)] = blended(view, pixel);
}
