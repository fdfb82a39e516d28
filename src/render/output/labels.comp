// One label of every pixel, in the units that users get. It is 0 where nothing is hit.
#version 460

#include "render/gbuffer/gbuffer.glsl"
#include "render/output/labels.glsl"
#include "render/visibility/triangle.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 2) const uint label = label_depth;
layout(constant_id = 3) const bool with_water = false;
layout(constant_id = 4) const uint channels = 1;
layout(constant_id = 5) const bool reads_gbuffer = false;
layout(push_constant, scalar) uniform Push {
    LabelParameters p;
};

// Water has no albedo, and is smooth.
LabelledPoint point_of_water(ViewRow view, ivec2 pixel, WaterHit water) {
    return LabelledPoint(water.object_id, water.ahead, point_ahead(view, pixel, water.ahead),
                         ray_direction(view, pixel), water.normal, vec3(0), 0, 0, vec3(0));
}

LabelledPoint point_of_surface(ViewRow view, ivec2 pixel, uint index, float ahead) {
    LabelledPoint point = LabelledPoint(0, ahead, point_ahead(view, pixel, ahead), ray_direction(view, pixel), vec3(0),
                                        vec3(0), 0, 0, vec3(0));
    if (label == label_ids)
        point.id = fetch_identity(p.scene, p.visible.at[slot_of(p.visibility.at[index * 2])].instance).object_id;
    if (!reads_gbuffer) return point;
    const Surface surface = load_surface(p.gbuffer, view.atlas_offset + pixel);
    point.normal = surface.normal;
    point.albedo = surface.base_color;
    point.roughness = surface.roughness;
    point.metallic = surface.metallic;
    return point;
}

uvec3 label_at(ViewRow view, ivec2 pixel, uint index) {
    if (with_water && p.water.at[index].object_id != 0)
        return label_words(label, view, point_of_water(view, pixel, p.water.at[index]));
    const float depth = uintBitsToFloat(p.visibility.at[(index + 1) * p.words_per_pixel - 1]);
    return depth > 0 ? label_words(label, view, point_of_surface(view, pixel, index, view_distance(view, depth)))
                     : uvec3(0);
}

void main() {
    const ViewRow view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const uvec3 words = label_at(view, pixel, index);
    for (uint channel = 0; channel < channels; ++channel) p.target.at[index * channels + channel] = words[channel];
}
