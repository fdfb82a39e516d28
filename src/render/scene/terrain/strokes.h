#pragma once

#include "asset/terrain/terrain_data.h"
#include "gpu/graph.h"

namespace oriel {

/// The strokes that wait for the next frame.
class Strokes {
public:
    void add(gpu::SharedImage image, const Stroke& stroke) { waiting_.emplace_back(std::move(image), stroke); }

    /// As GpuScene's functions of these names.
    void prepare(gpu::Graph& graph, gpu::Buffer materials) const;
    void sent() { waiting_.clear(); }

private:
    std::vector<std::pair<gpu::SharedImage, Stroke>> waiting_;
};

}  // namespace oriel
