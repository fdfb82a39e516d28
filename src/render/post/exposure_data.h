#ifndef ORIEL_RENDER_EXPOSURE_DATA_H
#define ORIEL_RENDER_EXPOSURE_DATA_H

#include "render/core/view_data.h"

SHARED_BEGIN

/// A view's exposure on the display. That in its row of the table only keeps the HDR image in range.
struct Exposure {
    float gain;   // what multiplies radiance
    float stops;  // the meter's part of that
};
SHARED_MUTABLE_POINTER(Exposures, Exposure, 8)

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
    uint padding;
};

SHARED_END

#endif
