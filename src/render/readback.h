#pragma once

#include "render/frame.h"

namespace oriel {

/// Brings a frame's pictures to the CPU and cuts them into views.
class Readback {
public:
    /// Declares the copies.
    Readback(gpu::Graph& graph, const FramePictures& pictures, const FrameOutputs& wanted);

    /// Call it after the graph has run. Leaves the pictures that were not wanted as they are.
    void collect(const ViewSet& views, std::vector<ViewPictures>& results) const;

private:
    const gpu::Graph& graph_;
    std::optional<gpu::Download> display_;
    std::optional<gpu::Download> linear_;
    std::optional<gpu::Download> depth_;
    std::optional<gpu::Download> normal_;
    std::optional<gpu::Download> ids_;
};

}  // namespace oriel
