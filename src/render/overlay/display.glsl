#ifndef ORIEL_RENDER_OVERLAY_DISPLAY_GLSL
#define ORIEL_RENDER_OVERLAY_DISPLAY_GLSL

#include "render/core/color.glsl"

// Blends a linear, premultiplied colour over a pixel of the display picture.
uint laid_over(vec4 color, uint behind) {
    const vec4 sum = color + light_of(unpackUnorm4x8(behind)) * (1 - color.a);
    return packUnorm4x8(vec4(to_srgb(straight(sum)), sum.a));
}

#endif
