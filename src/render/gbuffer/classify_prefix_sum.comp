// Gives each master material its run of the pixel list, and its dispatch.
#version 460

#include "gpu/subgroup.glsl"
#include "render/gbuffer/gbuffer_data.h"

layout(push_constant, scalar) uniform Push {
    PrefixSumParameters p;
};

void main() {
    if (gl_SubgroupID != 0) return;
    uint before = 0;
    for (uint first = 0; first < p.bin_count; first += lane_count) {
        const uint master = first + gl_SubgroupInvocationID;
        const uint count = master < p.bin_count ? p.bins.at[master].count : 0;
        const uint start = before + subgroupExclusiveAdd(count);
        before += subgroupAdd(count);
        const uint groups = (count + shading_group_size - 1) / shading_group_size;
        if (master < p.bin_count) {
            p.bins.at[master].first = start;
            p.bins.at[master].groups =
                uvec3(min(groups, groups_per_row), (groups + groups_per_row - 1) / groups_per_row, 1);
        }
    }
}
