#pragma once

#include "gpu/uploader.h"
#include "render/core/views.h"

namespace oriel {

/// The cameras of one group in every replica, as a step has placed them on the device.
struct DeviceCameras {
    gpu::SharedBuffer cameras;  // PlacedCameras
    uint camera_count = 0;      // of a replica, in all its groups
    uint first_camera = 0;
    uint group_size = 0;
    bool has_earlier = false;  // those of the step before
    bool has_own_lighting = false;
};

/// Returns the table of views whose rows name their replicas and places, but have no cameras yet. The uploader must be
/// flushed before the graph is submitted. With `is_for_motion`, the earlier cameras are those of the step before.
gpu::Buffer aim_views(gpu::Graph& graph, gpu::Uploader& uploader, const ViewSet& views, const DeviceCameras& cameras,
                      const dvec2& sample_offset, bool is_for_motion);

}  // namespace oriel
