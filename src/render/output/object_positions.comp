// The output `object_position`, from each pixel's triangle.
#version 460

#include "render/output/object_position.glsl"
#include "render/visibility/triangle.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 2) const bool with_water = false;
layout(push_constant, scalar) uniform Push {
    ObjectPositionParameters p;
};

vec3 position_at(ViewRow view, ivec2 pixel, uint index) {
    const uvec2 word = p.visibility.at[index];
    if (word.y == 0 || (with_water && p.water.at[index].object_id != 0)) return vec3(0);
    const VisibleCluster visible = p.visible.at[slot_of(word.x)];
    Triangle triangle = fetch_triangle(p.scene, view, visible, triangle_of(word.x));
    const vec3 weights = along_whole_line(weights_at(triangle.clip, view, pixel), triangle.kept).at;
    return object_position_of(p.scene, p.objects, gl_WorkGroupID.z, visible.instance, triangle.object * weights);
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const uvec3 words = floatBitsToUint(position_at(view, pixel, index));
    for (uint axis = 0; axis < 3; ++axis) p.target.at[index * 3 + axis] = words[axis];
}
