// Keeps the nearest surface that a pixel's samples have seen, with its motion.
#version 460

#include "render/core/view.glsl"
#include "render/post/camera_blur_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 2) const bool with_motion = false;
layout(push_constant, scalar) uniform Push {
    NoteSurfacesParameters p;
};

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const float depth = uintBitsToFloat(p.visibility.at[index].y);
    const float nearness = depth > 0 ? 1 / max(view_distance(view, depth), 1e-30) : 0;
    if (p.is_first != 0 || nearness > p.surfaces.at[index].nearness)
        p.surfaces.at[index] = BlurredSurface(with_motion ? p.motion.at[index * 2] : 0, nearness);
}
