#pragma once

#include "render/lighting/lighting.h"
#include "render/visibility/layers.h"
#include "render/water/water.h"

namespace oriel {

/// The pixels that have layers, as they look with those.
struct BlendedLayers {
    gpu::Image hdr;  // its other texels are never written
    Queue blocks;    // see blocks.h
};

/// Shades the layers, and blends them over the lit opaque picture. `waters` are those that the picture holds.
BlendedLayers shade_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                           const Visibility& visible, const Layers& layers, const Lights& lights, const gpu::Image& hdr,
                           const Waters& waters = {});

/// Does so into that picture itself, if there are any layers.
void blend_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                  const Visibility& visible, const Layers& layers, const Lights& lights, const gpu::Image& hdr,
                  const Waters& waters = {});

}  // namespace oriel
