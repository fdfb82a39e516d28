#pragma once

#include "render/output/finish.h"

namespace oriel {

/// Brings a frame's pictures to their views, or to the blocks of a batch. It outlives its graph.
class Readback {
public:
    /// Declares the copies. `places` holds the place of each view among the results.
    Readback(gpu::Graph& graph, FinishedPictures pictures, const std::vector<uint>& places,
             const PerOutput<std::shared_ptr<BatchBlock>>& blocks);

    /// Call it after the graph has run. Leaves the pictures that were not wanted as they are.
    void collect(std::span<const uint> places, RenderedFrame& result) const;

private:
    std::vector<PictureLayout> layouts_;
    PerOutput<gpu::Download> downloads_;
};

}  // namespace oriel
