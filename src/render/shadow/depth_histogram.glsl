// Between distances along a view's axis and the bins of its DepthHistogram.
#ifndef ORIEL_RENDER_DEPTH_HISTOGRAM_GLSL
#define ORIEL_RENDER_DEPTH_HISTOGRAM_GLSL

#include "render/core/view.glsl"
#include "render/shadow/shadow_data.h"

float bin_at(ViewRow view, float scale, float ahead) {
    return (view.orthographic != 0 ? ahead : log2(ahead)) * scale;
}

float distance_at(ViewRow view, float scale, float bin) {
    return view.orthographic != 0 ? bin / scale : exp2(bin / scale);
}

#endif
