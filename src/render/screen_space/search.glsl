// TracedPixels are the pixels that look around in the picture: all, or every other one each way. What they find lies
// side by side, from their view's corner of an image.
#ifndef ORIEL_RENDER_AMBIENT_SEARCH_GLSL
#define ORIEL_RENDER_AMBIENT_SEARCH_GLSL

#include "render/screen_space/screen.glsl"

layout(constant_id = 2) const int search_shift = 0;

ivec2 pixel_of(ivec2 traced_pixel) {
    return traced_pixel << search_shift;
}

ivec2 last_traced_pixel(ViewRow view) {
    return view.size - 1 >> search_shift;
}

// For workgroups of 128. Neighbouring lanes get traced_pixels with the same place in the pattern, so they read memory
// alike.
ivec2 interleaved_traced_pixel(uvec2 group, uint thread) {
    const uvec2 corner = uvec2(group.x * interleaved_width, group.y / pattern_side * interleaved_height);
    return ivec2(corner + uvec2(thread & 7, thread >> 3 & 3) * pattern_side + uvec2(thread >> 5, group.y & 3));
}

#endif
