#ifndef ORIEL_RENDER_OUTPUT_SCAN_DATA_H
#define ORIEL_RENDER_OUTPUT_SCAN_DATA_H

#include "proxy/beam_data.h"
#include "render/output/output_data.h"
#include "render/ray/ray_data.h"

SHARED_BEGIN

struct TraceBeamsParameters {
    RayAccess rays;
    Beams beams;
    TracedHits hits;  // by pixel_index
};

struct LabelBeamsParameters {
    RayAccess rays;
    Beams beams;
    TracedHits hits;
    ObjectFrameAccess objects;
    uint64_t labels[output_count];  // by pixel_index
    uint channels[output_count];    // 0 for those that are not wanted
};

SHARED_END

#endif
