// SMAA's first pass: contrast in any channel is an edge, unless one next to it is much stronger.
#version 460

#include "render/post/smaa.glsl"

const float masking_ratio = 2;

vec4 color_at(ViewRow view, ivec2 pixel) {
    const vec4 color = unpackUnorm4x8(display_word(view, pixel));
    return vec4(color.rgb, 1) * color.a;
}

float contrast(vec4 one, vec4 other) {
    const vec4 change = abs(one - other);
    return max(max(change.r, change.g), max(change.b, change.a));
}

uint find_edges(ViewRow view, ivec2 pixel) {
    const vec4 own = color_at(view, pixel);
    const vec4 left = color_at(view, pixel - ivec2(1, 0));
    const vec4 top = color_at(view, pixel - ivec2(0, 1));
    const vec2 near = vec2(contrast(own, left), contrast(own, top));
    if (max(near.x, near.y) < p.quality.threshold) return 0;

    const float opposite =
        max(contrast(own, color_at(view, pixel + ivec2(1, 0))), contrast(own, color_at(view, pixel + ivec2(0, 1))));
    const float beyond =
        max(contrast(left, color_at(view, pixel - ivec2(2, 0))), contrast(top, color_at(view, pixel - ivec2(0, 2))));
    const float strongest = max(max(near.x, near.y), max(opposite, beyond));
    const float least = max(p.quality.threshold, strongest / masking_ratio);
    return (near.x >= least ? edge_left : 0) | (near.y >= least ? edge_top : 0);
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    imageStore(images[p.edges], view.atlas_offset + pixel, vec4(find_edges(view, pixel) / both_edges));
}
