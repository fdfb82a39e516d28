#pragma once

#include "render/light/light_grid.h"

namespace oriel {

/// What a view's grid sorts, which need not be lights. With a count of 0, the view has no grid.
struct GridContents {
    uint count = 0;
    Box reach;
};

/// An empty grid, and the size of the dispatch that fills it with fill_grid.glsl.
struct ClearedGrid {
    LightGrid grid;
    gpu::Threads threads;
};

/// `contents` has an entry for each view. `name` begins those of its passes.
ClearedGrid clear_grid(gpu::Graph& graph, const ViewSet& views, std::span<const GridContents> contents,
                       const std::string& name);

}  // namespace oriel
