#ifndef ORIEL_RENDER_FUSED_DATA_H
#define ORIEL_RENDER_FUSED_DATA_H

#include "render/lighting/lighting_data.h"
#include "render/output/output_data.h"
#include "render/post/post_data.h"

SHARED_BEGIN

// The pixels that a dispatch of fused_pixels.comp takes.
const uint stage_simple = 0;   // the background, and standard and unlit materials; it lists the blocks with others
const uint stage_general = 1;  // those others
const uint stage_layered = 2;  // the pixels with layers, whose colour has been blended

const uint stage_traced = 3;  // those of the first stage whose shadow rays it has deferred

// What that shader is specialized for.
const uint fuses_color = 1u << 0;
const uint fuses_normal = 1u << 1;
const uint fuses_motion = 1u << 2;
const uint fuses_layers = 1u << 3;  // the pixels with layers are left to the last stage
const uint fuses_terrain = 1u << 4;
const uint fuses_general = 1u << 5;     // there is a general stage
const uint fuses_only_depth = 1u << 6;  // the rasterizer has written output_depth

const uint fused_tone_shift = 8;  // above the bits lies the tone operator

/// A pixel whose colour waits for shadow rays. In the queue, a DeferredLampRay for each deferred lamp follows it.
struct WaitingPixel {
    vec3 in_shadow;  // exposed
    uint place;
    uint view;
    uint pending;  // a bit for each of `rays` that is to be traced, and then for each ray to a lamp
    DeferredRay rays[most_mapped_suns];
};
const uint waiting_pixel_bytes = 80;
const uint lamp_ray_bytes = 48;
SHARED_SIZE(WaitingPixel, waiting_pixel_bytes)
SHARED_SIZE(DeferredLampRay, lamp_ray_bytes)
SHARED_MUTABLE_POINTER(WaitingPixels, WaitingPixel, 16)

struct FusedParameters {
    RayAccess rays;  // it has trees only if shadows are traced
    LightTables light;
    VisibilityWords visibility;
    VisibleClusters visible;
    LayerCounts layers;
    QueueAccess blocks;
    QueueAccess waiting;
    MeteredPoints points;  // what the meter writes

    Exposures exposures;
    Colors display_sum;
    Colors linear_sum;
    Grade grade;
    uint padding;
    uint dithers;

    Views previous_views;
    PreviousTransforms previous;
    ClassAccess classes;

    ArrayAddresses arrays;
    uint64_t buffers[output_count];  // by pixel_index; for the outputs that are not written in place
    uint stored;                     // a bit for each output
    uint in_place;                   // likewise
    uint step;
    uint hdr;  // with layers: what they are blended over, or in the last stage, the result
    float largest_value;
    uint show_background;
};

SHARED_END

#endif
