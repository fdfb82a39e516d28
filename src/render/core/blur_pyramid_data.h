#ifndef ORIEL_RENDER_BLUR_PYRAMID_DATA_H
#define ORIEL_RENDER_BLUR_PYRAMID_DATA_H

#include "render/core/view_data.h"

SHARED_BEGIN

/// Heap indices of an HDR image and of its blurred levels. Level n of the pyramid is level n - 1 of `blurred`.
struct BlurPyramidImages {
    uint sharp;
    uint blurred;
};

const int max_blur_level = 7;

struct BlurParameters {
    Views views;
    BlurPyramidImages source;
    uint target;
    int level;
};

SHARED_END

#endif
