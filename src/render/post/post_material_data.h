#ifndef ORIEL_RENDER_POST_MATERIAL_DATA_H
#define ORIEL_RENDER_POST_MATERIAL_DATA_H

#include "render/gbuffer/gbuffer_data.h"
#include "render/post/exposure_data.h"

SHARED_BEGIN

struct PostMaterialParameters {
    Views views;
    Exposures exposures;
    VisibilityWords visibility;
    Words values;  // as GraphInstance has them
    GBufferImages gbuffer;
    uint source;
    uint target;
    uint is_hdr;
    float weight;
    float largest_value;
};

SHARED_END

#endif
