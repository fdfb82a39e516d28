#ifndef ORIEL_RENDER_POST_DATA_H
#define ORIEL_RENDER_POST_DATA_H

#include "render/view_data.h"

SHARED_BEGIN

// The values of ToneOperator.
const uint tone_pbr_neutral = 0;
const uint tone_aces = 1;
const uint tone_agx = 2;
const uint tone_linear = 3;

SHARED_MUTABLE_POINTER(Colors, vec4, 16)

/// Any of the four buffers may be absent.
struct DevelopParameters {
    Views views;
    Colors display_sum;
    Colors linear_sum;
    MutableWords display;
    Colors linear;
    uint hdr;
    uint tone_operator;
    uint samples_taken;  // before this one
    uint padding;
};

SHARED_END

#endif
