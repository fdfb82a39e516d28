// The motion output.
#version 460

#include "render/output/motion.glsl"
#include "render/output/output_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    MotionParameters p;
};

void main() {
    const View view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const Projection previous_camera = p.previous_views.at[gl_GlobalInvocationID.z].earlier_clip_from_world;
    const uint index = pixel_index(view, pixel);
    const uvec2 word = p.visibility.at[index];
    p.target.at[index] = word.y == 0 ? background_motion(view, previous_camera, pixel)
                                     : surface_motion(p.scene, p.previous, p.step, view, previous_camera,
                                                      p.previous_views.at[gl_WorkGroupID.z].time,
                                                      p.visible.at[slot_of(word.x)], triangle_of(word.x), pixel);
}
