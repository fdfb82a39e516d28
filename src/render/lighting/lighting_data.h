#ifndef ORIEL_RENDER_LIGHTING_DATA_H
#define ORIEL_RENDER_LIGHTING_DATA_H

#include "render/material/material_data.h"

SHARED_BEGIN

struct LightingParameters {
    Views views;
    VisibilityWords visibility;
    GBufferImages gbuffer;
    uint target;
};

SHARED_END

#endif
