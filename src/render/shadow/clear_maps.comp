// Clears the part of the atlas that each shadow view is about to draw.
#version 460

#include "render/core/view.glsl"
#include "render/shadow/shadow_data.h"

// Few groups stride over each map, since most maps of a batch are far smaller than its largest.
layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant, scalar) uniform Push {
    ClearMapsParameters p;
};

SHARED_MUTABLE_POINTER(MutableVectors, uvec4, 16)

void main() {
    const ViewRow view = p.shadow_views.at[gl_WorkGroupID.z];
    const ivec2 stride = ivec2(gl_NumWorkGroups.xy * gl_WorkGroupSize.xy);
    for (int y = int(gl_GlobalInvocationID.y); y < view.size.y; y += stride.y) {
        for (int x = int(gl_GlobalInvocationID.x) * 4; x < view.size.x; x += stride.x * 4) {
            MutableVectors(p.atlas).at[pixel_index(view, ivec2(x, y)) / 4] = uvec4(0);
        }
    }
}
