#pragma once

#include "render/core/view_history.h"
#include "render/frame/renderer.h"
#include "render/lighting/lighting.h"
#include "render/scene/gpu_scene.h"

namespace oriel {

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

    QueueCapacities& capacities() { return caches.get<QueueCapacities>(options.first_queue_capacity); }
    GroupHistory history_of(const ViewGroup& group) { return {caches.get<ViewHistories>(pool.device()), group}; }

    RendererOptions options;
    gpu::FramePool pool;
    GpuScene scene;
    Lighting lighting;
    PersistentState caches;
};

}  // namespace oriel
