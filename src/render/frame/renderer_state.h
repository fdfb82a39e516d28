#pragma once

#include "render/cached/irradiance_cache.h"
#include "render/core/view_history.h"
#include "render/frame/environment_changes.h"
#include "render/frame/renderer.h"
#include "render/lighting/lighting.h"
#include "render/particles/emitter_states.h"
#include "render/path/light_trees.h"
#include "render/scene/gpu_scene.h"

namespace oriel {

class Rehearsal;

/// The camera of a view's last real-time frame, which motion is measured from.
struct ShownCamera {
    // It is small, and a monitor may be drawn only now and then.
    static constexpr HistoryRules rules{HistoryKind::last_frame, 256};

    ViewProxy view;
};

/// All that a renderer keeps from frame to frame: the worlds, which commands change, and what passes keep in `caches`.
struct RendererState {
    RendererState(gpu::Device& device, const RendererOptions& options)
        : options(options), pool(device), scene(device), lighting(device) {}

    /// With `may_defer`, new environments are shown only once they are ready. Without it, all that are due are.
    void apply(std::span<const Command> commands, bool may_defer = false);

    QueueCapacities& capacities() { return caches.get<QueueCapacities>(options.first_queue_capacity); }
    gpu::Schedule schedule(bool times_passes) const {
        return options.paranoid ? gpu::Schedule::paranoid
               : times_passes   ? gpu::Schedule::timed
                                : gpu::Schedule::overlapped;
    }
    RayScene& rays() { return caches.get<RayScene>(pool, scene, schedule(true)); }
    /// The trees that the shadows and the cached light of some views walk.
    RayTables declare_rays(gpu::Graph& graph, const SceneHandles& handles, const ViewSet& views,
                           std::span<const ViewProxy> proxies, bool is_still, RayReach reach = RayReach::everything) {
        return is_still ? rays().declare(graph, handles, views, proxies, reach)
                        : rays().declare_live(graph, handles, views, proxies, reach);
    }
    LightTrees& light_trees() { return caches.get<LightTrees>(pool, scene, lighting.lights()); }
    IrradianceCache& irradiance() { return caches.get<IrradianceCache>(pool); }
    EmitterStates& emitters() { return caches.get<EmitterStates>(pool.device()); }
    GroupHistory history_of(const ViewGroup& group) { return {caches.get<ViewHistories>(pool.device()), group}; }

    RendererOptions options;
    gpu::FramePool pool;
    GpuScene scene;
    Lighting lighting;
    EnvironmentChanges environments{pool.device(), lighting};
    PersistentState caches;
    Rehearsal* rehearsal = nullptr;  // set while frames are only declared
    Interval interval;               // that the worlds show; only within a still is it not the default
    std::uint64_t epoch = 0;         // changes with every command and every frame, which outdate what has been recorded
};

}  // namespace oriel
