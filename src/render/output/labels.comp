// One of the depth, normal and id outputs, in the units that users get.
#version 460

#include "render/material/gbuffer.glsl"
#include "render/output/output_data.h"
#include "render/visibility/triangle.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 2) const uint label = label_depth;
layout(push_constant, scalar) uniform Push {
    LabelParameters p;
};

void main() {
    const View view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const float depth = uintBitsToFloat(p.visibility.at[(index + 1) * p.words_per_pixel - 1]);
    const bool hit = depth > 0;

    if (label == label_depth) p.target.at[index] = hit ? floatBitsToUint(view_distance(view, depth)) : 0;
    if (label == label_id) {
        p.target.at[index] =
            hit ? fetch_identity(p.scene, p.visible.at[slot_of(p.visibility.at[index * 2])].instance).object_id : 0;
    }
    if (label == label_normal) {
        const vec3 normal = hit ? load_surface(p.gbuffer, view.atlas_offset + pixel).normal : vec3(0);
        for (uint axis = 0; axis < 3; ++axis) p.target.at[index * 3 + axis] = floatBitsToUint(normal[axis]);
    }
}
