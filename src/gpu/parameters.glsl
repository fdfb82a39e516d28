// A pass's parameters are push constants if they fit in 128 bytes. A shader whose parameters are larger declares them
// as `LARGE_PARAMETERS(Type);`, and the graph then hands them over in a uniform buffer: see gpu/parameter_buffer.h.
#ifndef ORIEL_GPU_PARAMETERS_GLSL
#define ORIEL_GPU_PARAMETERS_GLSL

#extension GL_EXT_scalar_block_layout : require

// clang-format off
#define LARGE_PARAMETERS(Type) layout(set = 1, binding = 0, scalar) uniform Parameters { Type p; }
// clang-format on

#endif
