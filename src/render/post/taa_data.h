#ifndef ORIEL_RENDER_TAA_DATA_H
#define ORIEL_RENDER_TAA_DATA_H

#include "render/core/view_data.h"

SHARED_BEGIN

/// A still picture is the mean of about this many frames, each with its own jitter.
const uint taa_frames = 16;

SHARED_POINTER(TaaPairs, uvec2, 8)

/// What a view's last frame left. A pixel's record is its depth, with a flag and the count of its frames in the lowest
/// bits.
struct TaaPast {
    Words records;   // from the view's first pixel on; null if it has no past
    Words exposure;  // the bits of that which the picture holds
    ivec2 atlas_offset;
    vec2 depth_terms;
    uint row_pitch;
    uint picture;
};
SHARED_SIZE(TaaPast, 40)
SHARED_POINTER(TaaPasts, TaaPast, 8)

struct TaaParameters {
    Views views;
    TaaPasts pasts;
    TaaPairs visibility;
    TaaPairs motion;  // see draw_motion
    MutableWords records;
    MutableWords exposures;
    uint hdr;
    uint target;
    float largest_value;
    uint padding;
};

SHARED_END

#endif
