#ifndef ORIEL_RENDER_EXPOSURE_DATA_H
#define ORIEL_RENDER_EXPOSURE_DATA_H

#include "render/core/color_data.h"

SHARED_BEGIN

/// How a view's exposure follows from its last.
struct Adaptation {
    Exposures before;  // null if it has none
    float seconds;     // since then
    uint padding;
};
SHARED_POINTER(Adaptations, Adaptation, 16)

struct ExposureParameters {
    Views views;
    Adaptations adaptations;
    Exposures exposures;
    vec2 ranks;       // the shares of the pixels, from the darkest, between which it meters
    vec2 limits;      // stops
    vec2 time_spans;  // of a rise and of a fall
    float target;     // luminance
    float scale;
    uint hdr;
    uint faces;  // see ViewSet
};

SHARED_END

#endif
