#ifndef ORIEL_RENDER_DECAL_PASS_DATA_H
#define ORIEL_RENDER_DECAL_PASS_DATA_H

#include "render/light/light_data.h"
#include "render/scene/decal_data.h"
#include "render/visibility/visibility_data.h"

SHARED_BEGIN

struct CullDecalsParameters {
    Views views;
    DecalRuns runs;  // by view
    DecalRecords decals;
    GridLayouts layouts;
    MutableWords masks;
};

struct DrawDecalsParameters {
    SceneTables scene;
    Views views;
    VisibilityWords visibility;
    VisibleClusters visible;
    DecalRuns runs;  // by view
    DecalRecords decals;
    GridLayouts layouts;  // null if no view has a grid
    Words masks;
    DBufferImages dbuffer;
};

SHARED_END

#endif
