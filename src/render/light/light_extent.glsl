// The two vectors of PunctualLight::extent.
#ifndef ORIEL_RENDER_LIGHT_LIGHT_EXTENT_GLSL
#define ORIEL_RENDER_LIGHT_LIGHT_EXTENT_GLSL

mat2x3 unpack_extent(uvec3 words) {
    return mat2x3(unpackHalf2x16(words.x), unpackHalf2x16(words.y), unpackHalf2x16(words.z));
}

uvec3 pack_extent(mat2x3 vectors) {
    return uvec3(packHalf2x16(vectors[0].xy), packHalf2x16(vec2(vectors[0].z, vectors[1].x)),
                 packHalf2x16(vectors[1].yz));
}

#endif
