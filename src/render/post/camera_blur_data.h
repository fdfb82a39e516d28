#ifndef ORIEL_RENDER_POST_CAMERA_BLUR_DATA_H
#define ORIEL_RENDER_POST_CAMERA_BLUR_DATA_H

#include "render/visibility/visibility_data.h"

SHARED_BEGIN

const uint blur_tile_side = 16;
/// No pixel's light is spread further than so many tiles.
const uint blur_reach_tiles = 4;

/// What decides the blur of a pixel.
struct BlurredSurface {
    uint motion;     // as two halves
    float nearness;  // one over its depth
};
SHARED_MUTABLE_POINTER(BlurredSurfaces, BlurredSurface, 8)

struct NoteSurfacesParameters {
    Views views;
    VisibilityWords visibility;
    Words motion;  // as for TAA; may be null
    BlurredSurfaces surfaces;
    uint is_first;
    uint padding;
};

/// A pixel's spread, as two halves, and the bits of its nearness. The spread of a lens is the radius of the circle of
/// confusion, which is negative before the focus, and 0. That of a shutter is half the way that the pixel moves.
SHARED_MUTABLE_POINTER(Spreads, uvec2, 8)

struct CameraBlurParameters {
    Views views;
    BlurredSurfaces surfaces;
    Spreads spreads;
    MutableWords tiles;  // the longest spread of each, view by view
    uint source;
    uint target;
    float amount;  // the lens's aperture in metres, or the share of the motion that the shutter sees
    float focus;
    float largest_value;
    uint padding;
};

SHARED_END

#endif
