#pragma once

#include <optional>

#include "render/ray/ray_data.h"
#include "render/scene/gpu_scene.h"

namespace oriel {

/// What a tree holds.
enum class RayReach {
    props,  // neither terrain nor scatter
    everything,
};

/// What settles most shadow rays of a world at rest without a walk. The maps are the SunMaps of its first suns.
struct ShadowShortcuts {
    gpu::SharedBuffer maps;
    uint count = 0;
    bool is_soft = false;      // some of those suns have a size
    bool is_complete = false;  // no light casts shadows but those suns and the deferred lamps
    uint deferred_lamps = 0;
    std::optional<Box> bounds;  // of the world's geometry, without that of its replicas
};

/// The trees of some views, as a graph's passes read them. The default is none.
struct RayTables {
    SceneHandles scene;
    gpu::Buffer views;
    gpu::Buffer worlds;
    gpu::Buffer trees;
    gpu::Buffer second_trees;  // absent unless rays walk two top-level trees; see traverse.glsl
    gpu::Buffer sun_maps;      // may be absent
    gpu::Buffer hulls;         // the replicas' SunHulls; may be absent
    uint mapped_suns = 0;
    bool has_soft_sun = false;  // among those
    uint deferred_lamps = 0;
    bool knows_bounds = false;  // see rays_know_bounds
    bool can_defer = false;     // see rays_are_deferred
    bool checks_maps = false;   // see rays_check_maps
    bool has_props_in_first_tree = false;
    bool is_on_cpu = false;

    explicit operator bool() const { return bool(worlds); }

    RayAccess read(gpu::Pass& pass) const {
        pass.read(trees);
        pass.read(second_trees);
        pass.read(sun_maps);
        pass.read(hulls);
        return {scene.read(pass), pass.read(views), pass.read(worlds)};
    }

    /// The constant `ray_features` of a shader that traces.
    uint features() const;
    /// The same for one that shadows the surfaces which it lights.
    uint shadow_features() const;
};

}  // namespace oriel
