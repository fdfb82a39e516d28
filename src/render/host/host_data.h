#ifndef ORIEL_RENDER_HOST_DATA_H
#define ORIEL_RENDER_HOST_DATA_H

#include "render/core/color_data.h"

SHARED_BEGIN

// What the export pass writes.
const uint export_rgba = 0;
const uint export_bgra = 1;
const uint export_depth = 2;

struct ExportParameters {
    Views views;
    Words source;  // the display picture, or visibility with ids
    MutableWords target;
    uint view;
    uint kind;
};

/// Moves the HDR picture between its image and the buffer of plain radiance that custom passes see.
struct RadianceParameters {
    Views views;
    Colors radiance;
    uint image;
    uint to_image;
    float largest_value;
    uint padding;
};

// These two are OrielView and the push constants of oriel/pass.glsl, and so may only grow at their ends.
struct UserView {
    ivec2 size;
    uint first_pixel;
    uint row_pitch;
    vec3 eye;
    uint index;
    vec3 forward;
    uint orthographic;
    vec3 plane_corner;
    vec3 plane_right;
    vec3 plane_down;
    uint reserved[11];
};
SHARED_SIZE(UserView, 128)

const uint max_user_buffers = 8;

struct UserPassConstants {
    Words views;
    Words source;
    Words target;
    Words depth;
    Words parameters;
    Words buffers[max_user_buffers];
    uint packed_color;
    uint view_count;
};
SHARED_SIZE(UserPassConstants, 112)

SHARED_END

#endif
