// What the passes of depth of field and motion blur share. A workgroup is a tile.
#ifndef ORIEL_RENDER_POST_CAMERA_BLUR_GLSL
#define ORIEL_RENDER_POST_CAMERA_BLUR_GLSL

#include "render/core/view.glsl"
#include "render/post/camera_blur_data.h"

layout(local_size_x = blur_tile_side, local_size_y = blur_tile_side) in;
layout(constant_id = 2) const bool is_lens = false;
layout(push_constant, scalar) uniform Push {
    CameraBlurParameters p;
};

shared uint longest_key;
shared uint longest_spread;

uint tile_index(uvec2 tile) {
    return (gl_WorkGroupID.z * gl_NumWorkGroups.y + tile.y) * gl_NumWorkGroups.x + tile.x;
}

// The longest of the packed spreads that the workgroup's threads give. A tie goes to the last thread.
uint longest_in_workgroup(uint spread) {
    const uint key = packHalf2x16(vec2(0, length(unpackHalf2x16(spread)))) | gl_LocalInvocationIndex;
    if (gl_LocalInvocationIndex == 0) longest_key = 0;
    barrier();
    atomicMax(longest_key, key);
    barrier();
    if (key == longest_key) longest_spread = spread;
    barrier();
    return longest_spread;
}

#endif
