#pragma once

#include "render/frame.h"

namespace oriel {

/// Brings a frame's pictures to the CPU and cuts them into views. It outlives its graph.
class Readback {
public:
    /// Declares the copies.
    Readback(gpu::Graph& graph, const ViewSet& views, const FramePictures& pictures, const FrameOutputs& wanted);

    /// Call it after the graph has run, with the place of each view among the results. Leaves the pictures that were
    /// not wanted as they are.
    void collect(std::span<const uint> places, std::vector<ViewPictures>& results) const;

private:
    std::vector<View> views_;
    gpu::Download display_;
    gpu::Download linear_;
    gpu::Download depth_;
    gpu::Download normal_;
    gpu::Download ids_;
    gpu::Download motion_;
};

}  // namespace oriel
