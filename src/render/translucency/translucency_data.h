#ifndef ORIEL_RENDER_TRANSLUCENCY_DATA_H
#define ORIEL_RENDER_TRANSLUCENCY_DATA_H

#include "render/core/blur_pyramid_data.h"
#include "render/lighting/lighting_data.h"
#include "render/water/water_data.h"

SHARED_BEGIN

/// A pixel with more than `exact_layers` layers. Its sums are in fixed point, so that their order does not matter.
struct DeepPixel {
    vec3 front_light;  // of the layers that were blended in order
    uint texel;        // in the atlas; x and y in 16 bits each
    vec3 front_through;
    float first_place;  // the deep layers lie from here on, as `warp` measures it
    vec4 behind;        // what the opaque picture adds through the front layers, and the alpha of both
    float place_scale;  // takes them to 0 to 1
    uvec3 padding;
    int64_t moments[5];      // of the absorbance over their places, from -1 to 1
    int64_t absorbances[4];  // of red, green, blue, and of what passes without being refracted
    int64_t light[4];        // and the opacity, each weighed by the estimated transmittance
    int64_t more_padding;
};
SHARED_SIZE(DeepPixel, 176)
SHARED_MUTABLE_POINTER(DeepPixels, DeepPixel, 16)

const uint deep_group_size = 64;

/// What it takes to shade a fragment, beside the scene and the views.
struct LayerShading {
    VisibleClusters visible;
    VisibilityWords opaque;
    LayerAccess layers;
    WaterBodies bodies;  // these two only if the picture behind the layers already holds the water
    WaterSpans spans;
};

struct BlendParameters {
    RayAccess rays;  // it has trees only if shadows are traced
    LayerShading shading;
    LightTables light;
    QueueAccess blocks;
    QueueAccess waiting;  // PixelBlocks of one pixel each, whose shadow rays have been deferred
    QueueAccess deep;
    BlurPyramidImages behind;
    uint target;
    float largest_value;
};

struct DeepParameters {
    RayAccess rays;
    LayerShading shading;
    LightTables light;
    QueueAccess work;  // pieces
    DeepPixels deep;
    uint lanes_per_piece;
    uint padding;
};

struct MergeLayersParameters {
    Views views;
    LayerCounts counts;
    QueueAccess blocks;
    uint source;
    uint target;
};

struct FinishDeepParameters {
    QueueAccess deep;
    uint target;
    float largest_value;
};

SHARED_END

#endif
