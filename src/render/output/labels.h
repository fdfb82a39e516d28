#pragma once

#include "render/gbuffer/shade.h"

namespace oriel {

/// Per-pixel buffers, by pixel_index, as ViewPictures describes them. The passes of those left unread are dropped.
struct Labels {
    gpu::Buffer depth;
    gpu::Buffer normal;
    gpu::Buffer ids;
};

/// `water` is what `hit_water` gives, if it is to be labelled.
Labels draw_labels(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible,
                   const GBuffer& surface, gpu::Buffer water = {});

}  // namespace oriel
