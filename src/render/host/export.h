#pragma once

#include "render/core/views.h"
#include "render/host/host_frame.h"

namespace oriel {

/// Adds the pictures that one view's target asks for. Their memory is lent by `pool`, and so outlasts the graph.
void export_pictures(gpu::Graph& graph, gpu::FramePool& pool, const ViewSet& views, uint view, gpu::Buffer display,
                     gpu::Buffer visibility, const HostTarget& target, std::vector<HostPicture>& pictures);

}  // namespace oriel
