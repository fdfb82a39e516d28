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
    gpu::Buffer second_trees;  // absent unless rays walk two top-level trees; see traverse.glsl
    gpu::Buffer sun_map;       // may be absent
    gpu::Buffer hulls;         // the replicas' SunHulls; may be absent
    bool can_defer = false;    // see rays_are_deferred
    bool is_on_cpu = false;

    explicit operator bool() const { return bool(worlds); }

    RayAccess read(gpu::Pass& pass) const {
        pass.read(trees);
        pass.read(second_trees);
        pass.read(sun_map);
        pass.read(hulls);
        return {scene.read(pass), pass.read(views), pass.read(worlds)};
    }

    /// The constant `ray_features` of a shader that traces.
    uint features() const;
    /// The same for one that shadows the surfaces which it lights.
    uint shadow_features() const { return features() | (scene.any_translucent ? rays_are_tinted : 0); }
};

}  // namespace oriel
