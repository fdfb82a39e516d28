// Jimenez, Echevarria, Sousa and Gutierrez 2012, "SMAA: enhanced subpixel morphological antialiasing". Its passes find
// edges, turn their runs into the areas that a smooth line would cover, and blend by those.
#ifndef ORIEL_RENDER_SMAA_GLSL
#define ORIEL_RENDER_SMAA_GLSL

#include "gpu/heap.glsl"
#include "render/core/view.glsl"
#include "render/post/smaa_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    SmaaParameters p;
};

// A pixel keeps the edges on these two of its sides.
const uint edge_left = 1;
const uint edge_top = 2;
const float both_edges = edge_left | edge_top;

uint display_word(ViewRow view, ivec2 pixel) {
    return p.source.at[pixel_index(view, clamp(pixel, ivec2(0), view.size - 1))];
}

#endif
