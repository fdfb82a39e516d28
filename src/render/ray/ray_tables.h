#pragma once

#include "render/ray/ray_data.h"
#include "render/scene/gpu_scene.h"

namespace oriel {

/// The trees of some views, as a graph's passes read them. The default is none.
struct RayTables {
    SceneHandles scene;
    gpu::Buffer views;
    gpu::Buffer worlds;
    gpu::Buffer trees;
    gpu::Buffer replica_trees;  // absent unless the views have replicas with instances of their own
    gpu::Buffer sun_map;        // may be absent
    gpu::Buffer hulls;          // the replicas' SunHulls; may be absent
    bool can_defer = false;     // see rays_are_deferred
    bool is_on_cpu = false;

    explicit operator bool() const { return bool(worlds); }

    RayAccess read(gpu::Pass& pass) const {
        pass.read(trees);
        pass.read(replica_trees);
        pass.read(sun_map);
        pass.read(hulls);
        return {scene.read(pass), pass.read(views), pass.read(worlds)};
    }

    /// The constant `ray_features` of a shader that traces.
    uint features() const;
};

}  // namespace oriel
