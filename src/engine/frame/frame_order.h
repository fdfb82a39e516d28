#pragma once

#include <oriel/frame.h>

#include <atomic>

#include "engine/renderer_sync.h"
#include "render/frame/renderer.h"
#include "render/frame/step_request.h"
#include "render/host/host_frame.h"
#include "render/output/cuda_block_pool.h"

namespace oriel::scene {
class World;
}

namespace oriel::inline v1 {

/// A frame as the render thread gets it. It shares nothing that the game thread may still change.
struct FrameOrder {
    std::uint64_t generation = 0;  // of the RendererSync that gave the commands
    std::vector<Command> commands;
    SceneMotion motion;
    std::vector<std::shared_ptr<std::atomic<bool>>> preloads;  // to be set once the commands' uploads are done
    std::vector<ViewProxy> views;
    std::vector<ViewExtras> extras;
    std::vector<ViewStyle> styles;
    OutputSet outputs;
    bool still = false;
    bool checked = false;
    bool is_warm_up = false;  // the frame is prepared, but not drawn
    bool may_defer = false;   // changes may be left for later frames, rather than be waited for
    std::shared_ptr<UpcomingMaterials> upcoming;
    uint held_entities = 0;
    std::function<void(double)> on_progress;
    std::optional<HostFrame> host;
    std::optional<BatchRequest> batch;
    std::shared_ptr<CastRay[]> ray_memory;
    std::span<const CastRay> rays;
    bool measures_objects = false;
    std::optional<StepRequest> step;  // of some replicas, in place of views
    std::optional<CudaWork> cuda;

    /// True if a still shows its scenes at other moments than the present.
    bool has_other_moments() const;
};

OutputSet frame_outputs(const std::vector<Output>& outputs);

/// Checks the views, and fills in the order's views, extras and styles. Returns the settings of each style.
std::vector<Settings> add_views(FrameOrder& order, std::span<const View> views, const Settings& settings);

/// Puts the views that `add_views` has added in their worlds, and fits their clip planes.
void place_views(FrameOrder& order, std::span<const View> views, std::span<const RendererSync::SentScene> scenes);

/// The runs of object ids that have a class: see ViewExtras::classes.
std::shared_ptr<const std::vector<uvec3>> class_runs(const scene::World& world, bool inherits);

/// True if nothing keeps the pictures of an order, so that it does no harm to show a change a few frames late.
bool is_fleeting(const FrameOrder& order);

/// What the views of an order ask of terrain and scatter.
scene::StreamingStep streaming_step(const FrameOrder& order, bool must_wait);

}  // namespace oriel::inline v1
