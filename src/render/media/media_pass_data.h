// The parameters of the passes that fill and apply the grids of fog, clouds and aerial perspective.
#ifndef ORIEL_RENDER_MEDIA_MEDIA_PASS_DATA_H
#define ORIEL_RENDER_MEDIA_MEDIA_PASS_DATA_H

#include "render/lighting/lighting_data.h"

SHARED_BEGIN

const uint fog_group_side = 8;
const uint aerial_group_rays = 4;

/// The parameters of a pass that needs the lights and their shadows.
struct LitMediaParameters {
    Views views;
    LightTables light;
    FogVolumeRows volumes;
    VisibilityWords visibility;
};

struct ApplyMediaParameters {
    Views views;
    ViewMedia media;
    VisibilityWords visibility;
    uint source;
    uint target;
    float largest_value;
    uint padding;
};

SHARED_END

#endif
