#ifndef ORIEL_RENDER_DECAL_DATA_H
#define ORIEL_RENDER_DECAL_DATA_H

#include "base/shared.h"

SHARED_BEGIN

/// Heap indices of the DBuffer's images.
struct DBufferImages {
    uint color;
    uint shape;
};

SHARED_END

#endif
