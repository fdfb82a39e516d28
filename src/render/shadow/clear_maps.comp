// Clears the part of the atlas that each shadow view is about to draw, and fills the pages that a cascade keeps.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "render/core/view.glsl"
#include "render/shadow/shadow_data.h"
#include "render/visibility/pages.glsl"

// Few groups stride over each map, since most maps of a batch are far smaller than its largest.
layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant, scalar) uniform Push {
    ClearMapsParameters p;
};

SHARED_MUTABLE_POINTER(MutableVectors, uvec4, 16)

// Of four texels side by side. They are all read before any is waited for.
uvec4 kept_depths(ViewRow view, ivec2 first) {
    const Scroll scroll = p.scrolls.at[gl_WorkGroupID.z];
    const uint stale = p.stale.at[gl_WorkGroupID.z].rows[page_of(p.stale, gl_WorkGroupID.z, first).y];
    const ivec2 source = first + scroll.shift;
    vec4 depths;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        const bool is_stale = (stale >> page_of(p.stale, gl_WorkGroupID.z, first + ivec2(i, 0)).x & 1) != 0;
        depths[i] =
            is_stale ? 0 : uintBitsToFloat(p.atlas.at[scroll.source_word + source.y * view.row_pitch + source.x + i]);
    }
    return floatBitsToUint(mix(vec4(0), max(depths + scroll.depth_shift, 0), greaterThan(depths, vec4(0))));
}

void main() {
    const ViewRow view = p.shadow_views.at[gl_WorkGroupID.z];
    const ivec2 stride = ivec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy);
    for (int y = int(gl_GlobalInvocationID.y); y < view.size.y; y += stride.y) {
        for (int x = int(gl_GlobalInvocationID.x) * 4; x < view.size.x; x += stride.x * 4) {
            MutableVectors(p.atlas).at[pixel_index(view, ivec2(x, y)) / 4] =
                (view.flags & view_of_stale_pages) != 0 ? kept_depths(view, ivec2(x, y)) : uvec4(0);
        }
    }
}
