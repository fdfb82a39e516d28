// Loading and storing 16 bytes at a time, where a loop is limited by that. A GPU's compiler stores a struct a word at a
// time. Lavapipe moves each component of each lane by itself, so two wide components are faster than four.
#ifndef ORIEL_GPU_QUADS_GLSL
#define ORIEL_GPU_QUADS_GLSL

#include "base/shared.h"

SHARED_MUTABLE_POINTER(Quads, u64vec2, 16)
SHARED_POINTER(ConstantQuads, u64vec2, 16)

uvec4 words_of(u64vec2 halves) {
    return uvec4(unpackUint2x32(halves.x), unpackUint2x32(halves.y));
}

// From memory that the pass does not write.
uvec4 read_quad(uint64_t address, uint index) {
    return words_of(ConstantQuads(address).at[index]);
}

uvec4 load_quad(uint64_t address, uint index) {
    return words_of(Quads(address).at[index]);
}

void store_quad(uint64_t address, uint index, uvec4 words) {
    Quads(address).at[index] = u64vec2(packUint2x32(words.xy), packUint2x32(words.zw));
}

uvec4 quad(vec3 vector, uint last) {
    return uvec4(floatBitsToUint(vector), last);
}

uvec4 quad(vec3 vector, float last) {
    return floatBitsToUint(vec4(vector, last));
}

vec3 vector_in(uvec4 words) {
    return uintBitsToFloat(words.xyz);
}

float last_in(uvec4 words) {
    return uintBitsToFloat(words.w);
}

#endif
