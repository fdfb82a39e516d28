#ifndef ORIEL_RENDER_OUTPUT_BEAM_GLSL
#define ORIEL_RENDER_OUTPUT_BEAM_GLSL

#include "render/core/view.glsl"
#include "render/output/scan_data.h"

// The beam of a pixel, along the world's axes and from the view's origin.
Beam beam_of(Beams beams, ViewRow view, ivec2 pixel) {
    const Beam own = beams.at[pixel.y * view.size.x + pixel.x];
    const vec3 flip_y_and_z = vec3(1, -1, -1);
    const mat3 axes = view_axes(view);
    return Beam(axes * (own.origin * flip_y_and_z), axes * (own.direction * flip_y_and_z));
}

#endif
