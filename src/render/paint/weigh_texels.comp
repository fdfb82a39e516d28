// Rasterizes a stroke's triangles in texture space, a block a workgroup. A texel that several points of the surface
// share keeps the greatest of their weights.
#version 460
#include "render/paint/paint_pass_data.h"

layout(local_size_x = paint_block_side, local_size_y = paint_block_side) in;
layout(push_constant, scalar) uniform Push {
    StrokeParameters p;
};

void main() {
    const uint group = gl_WorkGroupID.y * paint_groups_per_row + gl_WorkGroupID.x;
    const PaintBlock block = p.blocks.at[min(group, p.count - 1)];
    const ivec2 texel = block.first + ivec2(gl_LocalInvocationID.xy);
    const int index = wrap_texel(texel.y, p.size.y, p.wrap.y) * p.size.x + wrap_texel(texel.x, p.size.x, p.wrap.x);
    const uint weight = paint_weight(p.triangles.at[block.triangle], texel, p.sources.at[index], p.style);
    if (weight > 0) atomicMax(p.weights.at[index], p.number << paint_weight_bits | weight);
}
