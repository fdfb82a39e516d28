// The top-level BVH of each replica. All have one shape, and the device builds them anew in every step, by sorting the
// instances along a Morton curve into the leaves.
#pragma once

#include "render/ray/ray_tables.h"

namespace oriel {

/// Gives `replicas` trees for their instances, without boxes or leaves. They arrive with the uploader's next flush.
void shape_replica_trees(gpu::Device& device, gpu::Uploader& uploader, uint replica_count, ReplicaBuffers& replicas);

/// `scene` has the replicas' tables, and `boxes` holds a ReplicaBox with its key for each of their instances. They also
/// get their SunHulls for each sun that has a map.
void build_replica_trees(gpu::Graph& graph, const SceneHandles& scene, const ReplicaBuffers& replicas,
                         uint replica_count, gpu::Buffer boxes, const ShadowShortcuts& shortcuts);

}  // namespace oriel
