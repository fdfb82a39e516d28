// One label of every pixel, in the units that users get. It is 0 where nothing is hit.
#version 460

#include "render/gbuffer/gbuffer.glsl"
#include "render/output/output_data.h"
#include "render/visibility/triangle.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 2) const uint label = label_depth;
layout(constant_id = 3) const bool with_water = false;
layout(constant_id = 4) const uint channels = 1;
layout(push_constant, scalar) uniform Push {
    LabelParameters p;
};

uvec3 label_of_water(WaterHit water) {
    if (label == label_depth) return uvec3(floatBitsToUint(water.ahead));
    if (label == label_normal) return floatBitsToUint(water.normal);
    return uvec3(label == label_ids ? water.object_id : 0);
}

uvec3 label_at(ViewRow view, ivec2 pixel, uint index) {
    if (with_water && p.water.at[index].object_id != 0) return label_of_water(p.water.at[index]);
    const float depth = uintBitsToFloat(p.visibility.at[(index + 1) * p.words_per_pixel - 1]);
    if (!(depth > 0)) return uvec3(0);
    if (label == label_depth) return uvec3(floatBitsToUint(view_distance(view, depth)));
    if (label == label_ids) {
        return uvec3(fetch_identity(p.scene, p.visible.at[slot_of(p.visibility.at[index * 2])].instance).object_id);
    }
    const Surface surface = load_surface(p.gbuffer, view.atlas_offset + pixel);
    if (label == label_normal) return floatBitsToUint(surface.normal);
    return uvec3(0);
}

void main() {
    const ViewRow view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const uvec3 words = label_at(view, pixel, index);
    for (uint channel = 0; channel < channels; ++channel) p.target.at[index * channels + channel] = words[channel];
}
