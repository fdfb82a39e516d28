// Counts the pixels of each master material or, once their runs are known, lists them. A subgroup takes a tile, and
// needs one atomic for each master in it.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "gpu/subgroup.glsl"
#include "render/gbuffer/gbuffer_data.h"
#include "render/visibility/triangle.glsl"

layout(constant_id = 2) const bool scatter = false;
layout(push_constant, scalar) uniform Push {
    ClassifyParameters p;
};

const uint no_master = ~0u;

// The lanes form a block, so that neighbours in the list are neighbours on screen.
ivec2 lane_pixel(uint step) {
    const uint blocks_across = classify_tile_width / lane_block_width;
    const uvec2 tile = uvec2(gl_WorkGroupID.x * subgroups_per_group + gl_SubgroupID, gl_WorkGroupID.y);
    return lane_pixel_in(tile * uvec2(blocks_across, classify_pixels_per_lane / blocks_across) +
                         uvec2(step % blocks_across, step / blocks_across));
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    uvec2 words[classify_pixels_per_lane];
    uint masters[classify_pixels_per_lane];
    [[unroll]] for (uint i = 0; i < classify_pixels_per_lane; ++i) {
        words[i] = contains(view, lane_pixel(i)) ? p.visibility.at[pixel_index(view, lane_pixel(i))] : uvec2(0);
    }
    [[unroll]] for (uint i = 0; i < classify_pixels_per_lane; ++i) {
        masters[i] = words[i].y != 0 ? master_of(p.visible.at[slot_of(words[i].x)]) : no_master;
    }

    while (true) {
        uint master = no_master;
        [[unroll]] for (uint i = 0; i < classify_pixels_per_lane; ++i)
            master = min(master, masters[i]);
        master = subgroupMin(master);
        if (master == no_master) break;

        uint count = 0;
        [[unroll]] for (uint i = 0; i < classify_pixels_per_lane; ++i)
            count += masters[i] == master ? 1 : 0;
        count = subgroupAdd(count);
        uint next = 0;
        if (subgroupElect()) {
            if (scatter) next = p.bins.at[master].first + atomicAdd(p.bins.at[master].scattered, count);
            if (!scatter) atomicAdd(p.bins.at[master].count, count);
        }
        next = subgroupBroadcastFirst(next);

        [[unroll]] for (uint i = 0; i < classify_pixels_per_lane; ++i) {
            const bool matches = masters[i] == master;
            if (matches) masters[i] = no_master;
            if (!scatter) continue;
            const uvec4 lanes = subgroupBallot(matches);
            const uint rank = subgroupBallotExclusiveBitCount(lanes);
            if (matches) p.pixel_list.at[next + rank] = pack_pixel(view.atlas_offset + lane_pixel(i));
            next += subgroupBallotBitCount(lanes);
        }
    }
}
