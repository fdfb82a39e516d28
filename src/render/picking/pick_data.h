#ifndef ORIEL_RENDER_PICK_DATA_H
#define ORIEL_RENDER_PICK_DATA_H

#include "render/material/material_data.h"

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
};
SHARED_SIZE(PickAnswer, 16)
SHARED_MUTABLE_POINTER(PickAnswers, PickAnswer, 16)

struct PickParameters {
    SceneTables scene;
    Views views;
    VisibilityWords visibility;
    VisibleClusters visible;
    PickQueries queries;
    PickAnswers answers;
    uint count;
    uint padding;
};

SHARED_END

#endif
