#pragma once

#include "render/lighting/lighting.h"
#include "render/visibility/layers.h"

namespace oriel {

/// Shades the layers and lays them over the lit opaque picture, in a new image like it. Without layers, returns `hdr`.
gpu::Image blend_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                        const Visibility& visible, const Layers& layers, const Lights& lights, const gpu::Image& hdr);

}  // namespace oriel
