// One of the depth, normal and id outputs, in the units that users get.
#version 460

#include "render/gbuffer/gbuffer.glsl"
#include "render/output/output_data.h"
#include "render/visibility/triangle.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 2) const uint label = label_depth;
layout(constant_id = 3) const bool with_water = false;
layout(push_constant, scalar) uniform Push {
    LabelParameters p;
};

void store_normal(uint index, vec3 normal) {
    for (uint axis = 0; axis < 3; ++axis) p.target.at[index * 3 + axis] = floatBitsToUint(normal[axis]);
}

void main() {
    const View view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    if (with_water && p.water.at[index].object_id != 0) {
        const WaterHit water = p.water.at[index];
        if (label == label_depth) p.target.at[index] = floatBitsToUint(water.ahead);
        if (label == label_id) p.target.at[index] = water.object_id;
        if (label == label_normal) store_normal(index, water.normal);
        return;
    }
    const float depth = uintBitsToFloat(p.visibility.at[(index + 1) * p.words_per_pixel - 1]);
    const bool hit = depth > 0;

    if (label == label_depth) p.target.at[index] = hit ? floatBitsToUint(view_distance(view, depth)) : 0;
    if (label == label_id) {
        p.target.at[index] =
            hit ? fetch_identity(p.scene, p.visible.at[slot_of(p.visibility.at[index * 2])].instance).object_id : 0;
    }
    if (label == label_normal)
        store_normal(index, hit ? load_surface(p.gbuffer, view.atlas_offset + pixel).normal : vec3(0));
}
