#pragma once

#include "render/output/lens.h"
#include "render/output/view_pictures.h"

namespace oriel {

/// Measures the objects of the id pictures whose views ask for that. It outlives its graph.
class ObjectExtents {
public:
    ObjectExtents(gpu::Graph& graph, const ViewGroup& group, const OutputBuffers& pictures);

    /// Call it after the graph has run. `places` holds the place of each view among `views`.
    void collect(std::span<const uint> places, std::span<ViewPictures> views) const;

private:
    gpu::Download objects_;
    uint slot_count_ = 0;  // of each view
};

}  // namespace oriel
