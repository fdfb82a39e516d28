// The forward motion of the previous picture's pixels, and which of them are now hidden. A point still shows if the
// pixel that it has gone to has come from it: whatever hides it must have come from elsewhere, or had hidden it before.
#version 460

#include "render/output/picture_words.glsl"
#include "render/output/sensor_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    ForwardMotionParameters p;
};

// By how many pixels the two motions may differ, beside their change across one pixel.
const float tolerance = 0.25;

vec2 backward_at(PictureLayout picture, ivec2 pixel) {
    return p.backward.at[pixel_index(picture, clamp(pixel, ivec2(0), ivec2(picture.size) - 1))];
}

// How much the motion changes from a pixel to the next. The gentler side does not cross an outline.
float change_along(PictureLayout picture, ivec2 pixel, ivec2 axis) {
    const vec2 own = backward_at(picture, pixel);
    const ivec2 before = contains(picture, pixel - axis) ? pixel - axis : pixel + axis;
    const ivec2 after = contains(picture, pixel + axis) ? pixel + axis : pixel - axis;
    return min(distance(backward_at(picture, before), own), distance(backward_at(picture, after), own));
}

bool is_hidden(PictureLayout picture, ivec2 pixel, vec2 motion) {
    vec2 place = pixel + 0.5 + motion;
    if (p.wraps.at[gl_WorkGroupID.z] != 0) place.x = mod(place.x, picture.size.x);
    if (!all(greaterThanEqual(place, vec2(0))) || !all(lessThan(place, picture.size))) return true;
    const ivec2 target = ivec2(place);
    const float change = change_along(picture, target, ivec2(1, 0)) + change_along(picture, target, ivec2(0, 1));
    return distance(backward_at(picture, target), motion) > tolerance + change;
}

void main() {
    const PictureLayout picture = p.layouts.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(picture, pixel)) return;
    const uint index = pixel_index(picture, pixel);
    precise vec2 motion = 0 - p.reversed.at[index];
    p.forward.at[index] = motion;
    p.occlusion.at[index] = uint(is_hidden(picture, pixel, motion));
}
