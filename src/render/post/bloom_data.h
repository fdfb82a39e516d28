#ifndef ORIEL_RENDER_BLOOM_DATA_H
#define ORIEL_RENDER_BLOOM_DATA_H

#include "render/post/exposure_data.h"

SHARED_BEGIN

struct BloomShape {
    float radius;  // in heights of the view
    float threshold;
    float ceiling;
    int levels;  // that the images have; level n of a view is half the size of level n - 1, and level 0 is the view
};

struct BloomParameters {
    Views views;
    Exposures exposures;
    BloomShape shape;
    uint source;  // the finer level, or on the way up, all the sums
    uint blurred;
    uint sum;
    int level;
};

SHARED_END

#endif
