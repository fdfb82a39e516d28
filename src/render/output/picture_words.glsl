// The pixels of a finished output, as words. A colour of one word is four bytes of sRGB; else it is four linear floats.
#ifndef ORIEL_RENDER_OUTPUT_PICTURE_WORDS_GLSL
#define ORIEL_RENDER_OUTPUT_PICTURE_WORDS_GLSL

#include "render/core/color.glsl"
#include "render/output/output_data.h"

bool contains(PictureLayout picture, ivec2 pixel) {
    return all(lessThan(uvec2(pixel), picture.size));
}

uint pixel_index(PictureLayout picture, ivec2 pixel) {
    return picture.first_pixel + pixel.y * picture.row_pitch + pixel.x;
}

uvec4 load_words(Words picture, uint index, uint count) {
    uvec4 words = uvec4(0);
    for (uint i = 0; i < count; ++i) words[i] = picture.at[index * count + i];
    return words;
}

void store_words(MutableWords picture, uint index, uint count, uvec4 words) {
    for (uint i = 0; i < count; ++i) picture.at[index * count + i] = words[i];
}

// Linear and premultiplied.
vec4 light_in(uvec4 words, uint count) {
    return count == 1 ? light_of(unpackUnorm4x8(words.x)) : uintBitsToFloat(words);
}

uvec4 color_words(vec4 light, uint count) {
    return count == 1 ? uvec4(packUnorm4x8(vec4(to_srgb(straight(light)), light.a))) : floatBitsToUint(light);
}

#endif
