// The passes that take a view from its visibility buffer straight to its outputs, without a GBuffer or an HDR image.
// They serve the views in which no pass looks at a pixel's neighbours.
#pragma once

#include "render/lighting/lighting.h"
#include "render/output/dense_arrays.h"
#include "render/output/labels.h"
#include "render/post/tone_map.h"
#include "render/translucency/translucency.h"

namespace oriel {

/// What the fused passes of one sample read and write.
struct FusedInputs {
    SceneHandles scene;
    gpu::Buffer views;
    Visibility visible;
    bool has_only_depth = false;  // the visibility buffer was drawn with output_depth
    OutputSet drawn;

    // Only for colour.
    Layers layers;
    Lights lights;
    bool shows_background = true;
    gpu::Buffer exposures;  // may be absent
    Grading grading;
    ToneOperator tone_operator = ToneOperator::pbr_neutral;
    bool dithers = false;
    ColorSums sums;

    gpu::Buffer previous_views;  // only for motion
    ClassTables classes;         // only for classes

    PerOutput<gpu::Buffer> buffers;  // by pixel_index
    DenseArrays arrays;
    OutputSet in_place;  // the outputs that go to `arrays`
};

/// Corrects the exposures in the views' table. It reads only the inputs that come before `exposures`.
void meter_fused(gpu::Graph& graph, const ViewSet& views, const FusedInputs& inputs, const ExposureSettings& settings);

/// Writes the outputs of every pixel that has no layers. If there are layers, it returns the opaque HDR image.
gpu::Image draw_fused(gpu::Graph& graph, Queues& queues, const ViewSet& views, const FusedInputs& inputs);

/// Writes those of the other pixels. If labels are drawn, the visibility buffer holds the solid layers by now.
void finish_layered(gpu::Graph& graph, const FusedInputs& inputs, const BlendedLayers& blended);

}  // namespace oriel
