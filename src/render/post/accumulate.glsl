// Gathering a picture's samples. The display picture averages them after the tone curve: before it, a sliver of
// something very bright would turn its whole pixel white and leave a jagged edge.
#ifndef ORIEL_RENDER_ACCUMULATE_GLSL
#define ORIEL_RENDER_ACCUMULATE_GLSL

#include "render/core/color.glsl"
#include "render/core/view.glsl"
#include "render/post/post_data.h"

// Returns the mean so far. Without a sum, there is only this sample.
vec4 accumulate(Colors sum, ViewRow view, ivec2 pixel, vec4 color) {
    if (uint64_t(sum) == 0) return color;
    if (view.sample_index > 0) color += sum.at[pixel_index(view, pixel)];
    sum.at[pixel_index(view, pixel)] = color;
    return color / float(view.sample_index + 1);
}

// Bayer's 4x4 ordered dither, which hides the steps in smooth gradients and compresses far better than noise. It stays
// under half a level, so a colour that eight bits can hold comes out flat.
float dither(ivec2 pixel) {
    const int mixed = pixel.x ^ pixel.y;
    const int rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;
    return (rank - 7.5) / 18 / 255;
}

// `light` is the display's, premultiplied.
uint encode_display(vec4 light, ivec2 pixel, bool dithers) {
    return packUnorm4x8(vec4(to_srgb(straight(light)) + (dithers ? dither(pixel) : 0), light.a));
}

void add_to_display(DisplaySums sums, ViewRow view, ivec2 pixel, vec4 light) {
    const vec4 mean = accumulate(sums.sum, view, pixel, light);
    if (uint64_t(sums.pixels) != 0)
        sums.pixels.at[pixel_index(view, pixel)] = encode_display(mean, pixel, sums.dithers != 0);
}

#endif
