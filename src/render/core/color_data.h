// Per-pixel colours and the exposures of views, as the passes after lighting exchange them.
#ifndef ORIEL_RENDER_CORE_COLOR_DATA_H
#define ORIEL_RENDER_CORE_COLOR_DATA_H

#include "render/core/view_data.h"

SHARED_BEGIN

SHARED_MUTABLE_POINTER(Colors, vec4, 16)

/// A view's exposure on the display. That in its row of the table only keeps the HDR image in range.
struct Exposure {
    float gain;   // what multiplies radiance
    float stops;  // the meter's part of that
};
SHARED_MUTABLE_POINTER(Exposures, Exposure, 8)

SHARED_END

#endif
