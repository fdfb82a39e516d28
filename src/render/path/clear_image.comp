// Makes the views' pixels of an image transparent black.
#version 460
#include "gpu/heap.glsl"
#include "render/core/view.glsl"
#include "render/path/film_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    ClearImageParameters p;
};

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (contains(view, pixel)) imageStore(images[p.target], view.atlas_offset + pixel, vec4(0));
}
