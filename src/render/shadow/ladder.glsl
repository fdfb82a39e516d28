// Between distances along a view's axis and the rungs of its Ladder.
#ifndef ORIEL_RENDER_LADDER_GLSL
#define ORIEL_RENDER_LADDER_GLSL

#include "render/shadow/shadow_data.h"
#include "render/view.glsl"

float rung_at(View view, float scale, float ahead) {
    return (view.orthographic != 0 ? ahead : log2(ahead)) * scale;
}

float distance_at(View view, float scale, float rung) {
    return view.orthographic != 0 ? rung / scale : exp2(rung / scale);
}

#endif
