#pragma once

#include "render/output/output_data.h"
#include "render/output/view_rows.h"
#include "render/visibility/visibility.h"

namespace oriel {

/// The frames of the objects that a group's views may show. The default is none.
struct ObjectFrameTables {
    ViewRows shared;
    gpu::Buffer replicas;
    uint first_replica_instance = ~0u;

    ObjectFrameAccess read(gpu::Pass& pass) const {
        return {pass.read(shared.ranges), pass.read(shared.rows), pass.read(replicas), first_replica_instance};
    }
};

ObjectFrameTables upload_object_frames(gpu::Graph& graph, const SceneHandles& scene, const ViewGroup& group);

/// Three floats a pixel, by pixel_index. `water` is as for `draw_label`.
gpu::Buffer draw_object_positions(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                                  const ViewGroup& group, const Visibility& visible, gpu::Buffer water = {});

}  // namespace oriel
