// Counts the pixels of each object in an id picture, and finds their bounding box. A subgroup takes a block of pixels,
// and needs atomics only once for each object in it.
#version 460

#include "gpu/subgroup.glsl"
#include "render/output/output_data.h"

layout(push_constant, scalar) uniform Push {
    MeasureObjectsParameters p;
};

// The table has a slot for every id, or twice as many as the view has pixels.
uint claim_slot(uint id) {
    const uint first = gl_WorkGroupID.z * p.slot_count;
    for (uint slot = id % p.slot_count;; slot = (slot + 1) % p.slot_count) {
        const uint held = atomicCompSwap(p.objects.at[first + slot].id, 0, id);
        if (held == 0 || held == id) return first + slot;
    }
}

void main() {
    const PictureLayout picture = p.layouts.at[gl_WorkGroupID.z];
    const uvec2 pixel = lane_pixel_in(uvec2(gl_WorkGroupID.x * subgroups_per_group + gl_SubgroupID, gl_WorkGroupID.y));
    uint own = 0;
    if (all(lessThan(pixel, picture.size))) own = p.ids.at[picture.first_pixel + pixel.y * picture.row_pitch + pixel.x];
    for (uint id = subgroupMax(own); id != 0; id = subgroupMax(own)) {
        const bool shows = own == id;
        const uint area = subgroupAdd(shows ? 1 : 0);
        const uvec4 bounds = subgroupMax(shows ? uvec4(~pixel, pixel) : uvec4(0));
        const uint first_pixel = subgroupMax(shows ? ~(pixel.y * picture.size.x + pixel.x) : 0);
        if (shows) own = 0;
        if (subgroupElect()) {
            const uint slot = claim_slot(id);
            atomicAdd(p.objects.at[slot].area, area);
            atomicMax(p.objects.at[slot].low.x, bounds.x);
            atomicMax(p.objects.at[slot].low.y, bounds.y);
            atomicMax(p.objects.at[slot].high.x, bounds.z);
            atomicMax(p.objects.at[slot].high.y, bounds.w);
            atomicMax(p.objects.at[slot].first_pixel, first_pixel);
        }
    }
}
