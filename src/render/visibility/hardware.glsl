// What the hardware's fragments share. All views are drawn over each other, centred in an area with no attachments.
#ifndef ORIEL_RENDER_HARDWARE_GLSL
#define ORIEL_RENDER_HARDWARE_GLSL

#include "render/visibility/fragment.glsl"

layout(location = 0) flat in uvec2 id_and_view;

ivec2 fragment_pixel() {
    return ivec2(gl_FragCoord.xy) - p.draw_center + p.views.at[id_and_view.y].center;
}

void write_hardware_fragment(float depth) {
    const ViewRow view = p.views.at[id_and_view.y];
    const ivec2 pixel = fragment_pixel();
    if (gl_HelperInvocation || any(lessThan(pixel, ivec2(0))) || !contains(view, pixel)) return;
    write_fragment(begin_triangle(view, id_and_view.x), view, pixel, depth);
}

#endif
