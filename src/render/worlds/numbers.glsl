// Reading the numbers of a caller's array, whatever their type. It needs no types narrower or wider than a word.
#ifndef ORIEL_RENDER_WORLDS_NUMBERS_GLSL
#define ORIEL_RENDER_WORLDS_NUMBERS_GLSL

#include "proxy/replica_data.h"

const uint not_a_number = 0x7fc00000;

// Two floats whose sum is nearly a double.
vec2 split_double(uint low_word, uint high_word) {
    const int exponent = int(high_word >> 20 & 0x7ff) - 1023;
    if (exponent > 126) return vec2(uintBitsToFloat(not_a_number), 0);
    if (exponent < -100) return vec2(0);
    const uint leading = (high_word & 0xfffff) << 3 | low_word >> 29;
    const float high = uintBitsToFloat(uint(exponent + 127) << 23 | leading);
    const float low = ldexp(float(low_word & 0x1fffffff) / (1 << 29), exponent - 23);
    // Rounded to the nearest, as the host splits a double.
    precise float rounded = high + low;
    precise float rest = low - (rounded - high);
    return high_word >> 31 != 0 ? -vec2(rounded, rest) : vec2(rounded, rest);
}

// The number at a row, an item and a place within a value, in a high and a low part.
vec2 read_split(Words words, ArrayLayout array, uvec4 place) {
    const ivec4 steps = ivec4(array.strides[0], array.strides[1], array.strides[2], array.strides[3]) * ivec4(place);
    const uint index = array.first + uint(steps.x + steps.y + steps.z + steps.w);
    if (array.type == type_uint8) return vec2(words.at[index / 4] >> index % 4 * 8 & 0xff, 0);
    if (array.type == type_float16) return vec2(unpackHalf2x16(words.at[index / 2])[index % 2], 0);
    if (array.type == type_float64) return split_double(words.at[2 * index], words.at[2 * index + 1]);
    if (array.type == type_int64) return vec2(packInt2x32(ivec2(words.at[2 * index], words.at[2 * index + 1])), 0);
    const uint word = words.at[index];
    return vec2(array.type == type_float32 ? uintBitsToFloat(word)
                : array.type == type_int32 ? float(int(word))
                                           : float(word),
                0);
}

// False for what is not a number. It goes by the bits, which no compiler may assume away.
bool is_within(float number, vec2 range) {
    return (floatBitsToUint(number) & 0x7fffffff) < 0x7f800000 && number >= range.x && number <= range.y;
}

#endif
