#pragma once

#include "render/output/dense_arrays.h"
#include "render/output/lens.h"
#include "render/output/view_pictures.h"

namespace oriel {

/// Brings a frame's pictures to their views, or to the blocks of a batch. It outlives its graph.
class Readback {
public:
    /// Declares the copies.
    Readback(gpu::Graph& graph, OutputBuffers pictures, const DenseArrays& arrays);

    /// Call it after the graph has run. Leaves the pictures that were not wanted as they are.
    void collect(std::span<const uint> places, std::span<ViewPictures> views, const BatchBlocks& blocks) const;

private:
    std::vector<PictureLayout> layouts_;
    PerOutput<gpu::Download> downloads_;
};

}  // namespace oriel
