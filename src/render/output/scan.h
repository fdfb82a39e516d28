// The views of a lidar, whose pixels are beams.
#pragma once

#include "proxy/output_set.h"
#include "render/core/view_group.h"
#include "render/core/views.h"
#include "render/ray/ray_tables.h"

namespace oriel {

/// Traces the group's beams in each of its views. Returns a per-pixel buffer for each output, by pixel_index.
PerOutput<gpu::Buffer> scan(gpu::Graph& graph, const RayTables& rays, const ViewSet& views, const ViewGroup& group,
                            OutputSet outputs);

}  // namespace oriel
