// Sums a hash of each pixel, so that pictures which differ anywhere get other noise everywhere.
#version 460

#extension GL_KHR_shader_subgroup_arithmetic : require

#include "render/core/noise.glsl"
#include "render/output/picture_words.glsl"
#include "render/output/sensor_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    HashPicturesParameters p;
};

void main() {
    const PictureLayout picture = p.layouts.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(picture, pixel)) return;
    const uvec3 light = floatBitsToUint(p.linear.at[pixel_index(picture, pixel)].rgb);
    const uint sum = subgroupAdd(scramble_cell(scramble_cell(light) + uvec3(pixel, 0)).x);
    if (subgroupElect()) atomicAdd(p.hashes.at[gl_WorkGroupID.z], sum);
}
