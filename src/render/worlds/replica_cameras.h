// The cameras of a world's replicas.
#pragma once

#include "render/worlds/replica_instances.h"

namespace oriel {

/// Declares the pass that goes over each replica once its instances are placed, and returns a ReplicaBox around each.
/// `boxes`, which may be absent, are those of the instances, and get their keys.
gpu::Buffer survey_replicas(gpu::Graph& graph, const NodeTables& nodes, gpu::Buffer boxes, gpu::Buffer counts);

/// What the pass that places the cameras reads and writes. See PlaceCamerasParameters.
struct CameraTables {
    gpu::Buffer states;
    gpu::Buffer earlier_states;
    gpu::Buffer bounds;
    gpu::Buffer placed;
    gpu::Buffer counts;
};

void place_cameras(gpu::Graph& graph, const NodeTables& nodes, std::span<const ReplicaCamera> cameras,
                   const CameraTables& tables, const dvec3& anchor, const Box& shared_bounds);

/// Returns `first` as the device has placed it.
ViewProxy view_of(const PlacedCamera& placed, ViewProxy first);

}  // namespace oriel
