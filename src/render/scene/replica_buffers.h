#pragma once

#include <vector>

#include "gpu/resources.h"
#include "proxy/ids.h"

namespace oriel {

/// The tables that stand in for the scene's while the replicas of a world are drawn. Each begins with a copy of the
/// scene's own, and goes on with the instances of one replica after another.
struct ReplicaBuffers {
    struct Emitter {
        uint instance = 0;
        MeshId mesh{};
    };

    gpu::SharedBuffer instances;
    gpu::SharedBuffer tints;
    gpu::SharedBuffer previous;       // null unless motion is drawn
    gpu::SharedBuffer materials;      // null unless they differ
    gpu::SharedBuffer object_frames;  // only of the replicas' own instances; null unless object positions are drawn
    uint first_instance = 0;
    uint instance_count = 0;  // of each replica

    gpu::SharedBuffer trees;  // a top-level BVH for each replica; null unless rays are traced
    gpu::SharedBuffer hulls;  // likewise, their SunHulls; null if they have too many instances
    uint tree_bytes = 0;
    dvec3 anchor{0};  // of their boxes

    /// For each replica, its instances that may give off light. Only path tracing needs them.
    std::vector<std::vector<Emitter>> emitters;
};

}  // namespace oriel
