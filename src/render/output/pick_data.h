#ifndef ORIEL_RENDER_PICK_DATA_H
#define ORIEL_RENDER_PICK_DATA_H

#include "render/overlay/overlay_data.h"
#include "render/water/hit_data.h"

SHARED_BEGIN

struct PickQuery {
    ivec2 pixel;
    uint view;
};
SHARED_SIZE(PickQuery, 12)
SHARED_POINTER(PickQueries, PickQuery, 4)

struct PickAnswer {
    uint id;
    vec3 position;  // from the view's origin
    uint overlay;   // its entity plus 1, or 0
};
SHARED_SIZE(PickAnswer, 20)
SHARED_MUTABLE_POINTER(PickAnswers, PickAnswer, 4)

struct PickParameters {
    SceneTables scene;
    Views views;
    VisibilityWords visibility;
    VisibleClusters visible;
    OverlayHits hits;  // may be null
    WaterHits water;   // likewise
    PickQueries queries;
    PickAnswers answers;
    uint count;
    uint padding;
};

SHARED_END

#endif
