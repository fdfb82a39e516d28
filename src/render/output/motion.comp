// The motion output, or what TAA needs of it.
#version 460

#include "render/output/motion.glsl"
#include "render/output/output_data.h"

layout(constant_id = 2) const bool for_taa = false;
layout(constant_id = 3) const bool with_water = false;

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    MotionParameters p;
};

vec3 motion_at(ViewRow view, ivec2 pixel, uvec2 word) {
    const Projection previous_camera = p.previous_views.at[gl_WorkGroupID.z].earlier_clip_from_world;
    if (with_water && p.water.at[pixel_index(view, pixel)].object_id != 0) {
        const vec3 point = point_ahead(view, pixel, p.water.at[pixel_index(view, pixel)].ahead);
        return screen_motion(project(previous_camera, point), project(view.clip_from_world, point));
    }
    if (word.y == 0) return vec3(background_motion(view, previous_camera, pixel), 0);
    const VisibleCluster visible = p.visible.at[slot_of(word.x)];
    const float previous_time = p.previous_views.at[gl_WorkGroupID.z].time;
    const vec3 position = world_position(view, pixel, uintBitsToFloat(word.y));
    vec3 from;
    if (for_taa &&
        follows_from_depth(p.scene, p.previous, p.step, view, previous_time, visible.instance, position, from)) {
        return screen_motion(project(previous_camera, from), project(view.clip_from_world, position));
    }
    return surface_motion(p.scene, p.previous, p.step, view, previous_camera, previous_time, visible,
                          triangle_of(word.x), pixel);
}

void main() {
    const ViewRow view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const vec3 motion = motion_at(view, pixel, p.visibility.at[index]);
    const float off_any_view = 3e4;
    p.target.at[index] =
        for_taa ? uvec2(packHalf2x16(clamp(motion.xy, -off_any_view, off_any_view)), floatBitsToUint(motion.z))
                : floatBitsToUint(motion.xy);
}
