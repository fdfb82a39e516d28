// The bindless heap (gpu/heap.h). An index that differs between invocations needs nonuniformEXT.
#ifndef ORIEL_GPU_HEAP_GLSL
#define ORIEL_GPU_HEAP_GLSL

#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require

layout(set = 0, binding = 0) uniform texture2D textures[];
layout(set = 0, binding = 1) uniform writeonly image2D images[];
layout(set = 0, binding = 2) uniform sampler samplers[];

// Both are trilinear.
const uint clamp_sampler = 0;
const uint panorama_sampler = 1;  // repeats along u, clamps along v

#endif
