// Gathering a picture's samples. The display picture averages them after the tone curve: before it, a sliver of
// something very bright would turn its whole pixel white and leave a jagged edge.
#ifndef ORIEL_RENDER_ACCUMULATE_GLSL
#define ORIEL_RENDER_ACCUMULATE_GLSL

#include "render/core/color.glsl"
#include "render/post/post_data.h"

// Returns the mean so far. Without a sum, there is only this sample.
vec4 accumulate(Colors sum, uint samples_taken, uint index, vec4 color) {
    if (uint64_t(sum) == 0) return color;
    if (samples_taken > 0) color += sum.at[index];
    sum.at[index] = color;
    return color / float(samples_taken + 1);
}

// Bayer's 4x4 ordered dither, which hides the steps in smooth gradients and compresses far better than noise. It stays
// under half a level, so a colour that eight bits can hold comes out flat.
float dither(ivec2 pixel) {
    const int mixed = pixel.x ^ pixel.y;
    const int rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;
    return (rank - 7.5) / 18 / 255;
}

// `light` is the display's, premultiplied.
void add_to_display(DisplaySums accumulation, uint index, ivec2 pixel, vec4 light) {
    const vec4 mean = accumulate(accumulation.sum, accumulation.samples_taken, index, light);
    if (uint64_t(accumulation.pixels) == 0) return;
    const float offset = accumulation.dithers != 0 ? dither(pixel) : 0;
    accumulation.pixels.at[index] = packUnorm4x8(vec4(to_srgb(straight(mean)) + offset, mean.a));
}

#endif
