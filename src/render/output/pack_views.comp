// Copies each view's picture to its place in a dense array, with a thread for each word.
#version 460

#include "render/output/output_data.h"

layout(local_size_x = 32, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    PackParameters p;
};

void main() {
    const PictureLayout picture = p.layouts.at[gl_WorkGroupID.z];
    const uvec2 words = picture.size * uvec2(p.words_per_pixel, 1);
    const uvec2 word = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(word, words))) return;
    // An array may be larger than an index can reach.
    const uint64_t row = uint64_t(p.places.at[gl_WorkGroupID.z]) * words.y + word.y;
    MutableWords(p.arrays.at[p.array] + row * words.x * 4).at[word.x] =
        p.source.at[(picture.first_pixel + word.y * picture.row_pitch) * p.words_per_pixel + word.x];
}
