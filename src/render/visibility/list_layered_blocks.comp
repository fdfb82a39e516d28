// Lists the blocks of pixels that have layers. A lane takes a whole block, so that a subgroup needs only one atomic.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "render/visibility/blocks.glsl"

layout(push_constant, scalar) uniform Push {
    ListBlocksParameters p;
};

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 place = lane_pixel_in(uvec2(gl_WorkGroupID.x, gl_WorkGroupID.y * subgroups_per_group + gl_SubgroupID));
    const ivec2 corner = place * ivec2(lane_block_width, lane_block_height);
    uint counts = 0;
    [[unroll]] for (uint index = 0; index < lane_count; ++index) {
        const ivec2 pixel = min(corner + ivec2(index % lane_block_width, index / lane_block_width), view.size - 1);
        counts |= p.counts.at[pixel_index(view, pixel)].count;
    }
    list_block(p.blocks, counts != 0 && contains(view, corner), PixelBlock(pack_pixel(place), gl_WorkGroupID.z));
}
