// The bindless heap (gpu/heap.h). An index that differs between invocations needs nonuniformEXT.
#ifndef ORIEL_GPU_HEAP_GLSL
#define ORIEL_GPU_HEAP_GLSL

#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require

layout(set = 0, binding = 0) uniform texture2D textures[];
layout(set = 0, binding = 1) uniform writeonly image2D images[];
// The same two arrays, for the images that have a depth.
layout(set = 0, binding = 0) uniform texture3D volumes[];
layout(set = 0, binding = 1) uniform writeonly image3D volume_images[];
layout(set = 0, binding = 2) uniform sampler samplers[];

// All are trilinear, and wrap along w as along v.
const uint clamp_sampler = 0;
const uint panorama_sampler = 1;  // repeats along u, clamps along v
const uint repeat_sampler = 2;

#endif
