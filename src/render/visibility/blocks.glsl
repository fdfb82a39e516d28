// Lists of blocks of pixels: see blocks.h.
#ifndef ORIEL_RENDER_VISIBILITY_BLOCKS_GLSL
#define ORIEL_RENDER_VISIBILITY_BLOCKS_GLSL

#include "render/core/view.glsl"
#include "render/visibility/queue.glsl"
#include "render/visibility/visibility_data.h"

// This subgroup's block, in a dispatch over all of them.
PixelBlock own_block() {
    return PixelBlock(pack_pixel(ivec2(gl_WorkGroupID.x * subgroups_per_group + gl_SubgroupID, gl_WorkGroupID.y)),
                      gl_WorkGroupID.z);
}

// This subgroup's block, in a dispatch over a list. False if it has none.
bool find_listed_block(QueueAccess list, out PixelBlock block) {
    const uint length = queue_length(list);
    block = PixelBlocks(list.items).at[min(subgroup_index(), length - 1)];
    return subgroup_index() < length;
}

ivec2 lane_pixel_in(PixelBlock block) {
    return lane_pixel_in(uvec2(unpack_pixel(block.place)));
}

void list_block(QueueAccess list, bool wanted, PixelBlock block) {
    uint index;
    if (reserve_one(list, wanted, index)) PixelBlocks(list.items).at[index] = block;
}

#endif
