#ifndef ORIEL_RENDER_POST_DATA_H
#define ORIEL_RENDER_POST_DATA_H

#include "render/view_data.h"

SHARED_BEGIN

struct DevelopParameters {
    Views views;
    MutableWords display;
    MutableWords linear;
    uint hdr;
    uint padding;
};

SHARED_END

#endif
