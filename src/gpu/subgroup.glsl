// Makes a compute shader a subgroup kernel: its workgroups are `subgroups_per_group` full subgroups, which work
// independently and need no barrier between them. Specialization constants 0 and 1 are set by gpu/pipelines.cpp.
#ifndef ORIEL_GPU_SUBGROUP_GLSL
#define ORIEL_GPU_SUBGROUP_GLSL

#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require

layout(constant_id = 0) const uint lane_count = 32;
layout(local_size_x_id = 1) in;

const uint subgroups_per_group = 4;

// The lanes of a subgroup, from 4 to 64, as a block of pixels. See `lane_block` in gpu/program.h.
const uint lane_block_width = lane_count < 8 ? lane_count : 8;
const uint lane_block_height = lane_count / lane_block_width;

// This lane's pixel, if its subgroup takes the given block of a picture.
ivec2 lane_pixel_in(uvec2 block) {
    return ivec2(block * uvec2(lane_block_width, lane_block_height) +
                 uvec2(gl_SubgroupInvocationID % lane_block_width, gl_SubgroupInvocationID / lane_block_width));
}

#endif
