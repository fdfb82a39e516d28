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

#endif
