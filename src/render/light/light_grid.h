#pragma once

#include "render/core/views.h"
#include "render/light/light_store.h"

namespace oriel {

/// For each cluster of each view, the lights that may reach it. The default is no grid: any light may.
struct LightGrid {
    gpu::Buffer layouts;  // a GridLayout for each view
    gpu::Buffer masks;
};

/// The tables are those of Lighting::Handles.
LightGrid cull_lights(gpu::Graph& graph, const ViewSet& views, LightStore& lights, gpu::Buffer world_table,
                      gpu::Buffer light_table);

}  // namespace oriel
