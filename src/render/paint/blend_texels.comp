// Moves each texel of a stroke's tiles toward the stroke's colour, by the weight of the texel's source.
#version 460
#include "render/paint/paint_pass_data.h"

layout(local_size_x = paint_tile_side, local_size_y = paint_tile_side) in;
layout(push_constant, scalar) uniform Push {
    StrokeParameters p;
};

void main() {
    const uint group = gl_WorkGroupID.y * paint_groups_per_row + gl_WorkGroupID.x;
    const uint tile = p.tiles.at[min(group, p.count - 1)];
    const uint columns = (p.size.x + paint_tile_side - 1) / paint_tile_side;
    const ivec2 texel = ivec2(tile % columns, tile / columns) * paint_tile_side + ivec2(gl_LocalInvocationID.xy);
    if (group >= p.count || any(greaterThanEqual(texel, p.size))) return;
    const int index = texel.y * p.size.x + texel.x;
    const uint weight = p.weights.at[p.sources.at[index] & ~texel_is_outside];
    p.texels.at[index] = blend_texel(p.texels.at[index], p.srgb != 0, weight, p.number, p.style);
}
