#pragma once

#include "render/lighting/lighting.h"
#include "render/visibility/layers.h"
#include "render/water/water.h"

namespace oriel {

/// Shades the layers and lays them over the lit opaque picture, in a new image like it. Without layers, returns `hdr`.
/// `waters` are those that the picture holds.
gpu::Image blend_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                        const Visibility& visible, const Layers& layers, const Lights& lights, const gpu::Image& hdr,
                        const Waters& waters = {});

}  // namespace oriel
