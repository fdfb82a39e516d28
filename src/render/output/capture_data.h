#ifndef ORIEL_RENDER_CAPTURE_DATA_H
#define ORIEL_RENDER_CAPTURE_DATA_H

#include "render/core/color_data.h"

SHARED_BEGIN

struct CaptureParameters {
    Colors linear;    // the source of level 0; the others come from the level above
    Words materials;  // only declared: it stands for the textures that materials read
    Words overflow;   // if it is set, the texture keeps its picture
    ivec2 size;
    uint first_pixel;
    uint row_pitch;
    uint source;
    uint target;
    uint level;
    uint flips;  // from left to right
};

SHARED_END

#endif
