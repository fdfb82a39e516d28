#pragma once

#include "render/frame/renderer_state.h"
#include "render/frame/step_request.h"
#include "render/worlds/aim_views.h"
#include "render/worlds/replica_cameras.h"
#include "render/worlds/replica_lighting.h"

namespace oriel {

/// The replicas of one world on the device, and the passes that turn their state into instances, lights and cameras.
class Replicas {
public:
    Replicas(gpu::Device& device, std::shared_ptr<const ReplicaPlan> plan);

    const ReplicaPlan& plan() const { return *plan_; }
    ReplicaState& state() { return state_; }
    ReplicaInstances& instances() { return instances_; }
    const ReplicaLighting& lighting() const { return lighting_; }

    /// Makes room for a step's layout. Call it again after any change to the scene.
    void arrange(RendererState& renderer, const StepRequest& request, bool with_trees);

    /// What placing them gives the host. All but the counts are absent unless they are asked for.
    struct Downloads {
        gpu::Download counts;
        gpu::Download cameras;
        gpu::Download bounds;
        gpu::Download boxes;
        ReplicaLighting::Downloads lighting;
    };
    /// Declares all those passes. The renderer's scene must be showing the tables of `instances`.
    Downloads place(gpu::Graph& graph, RendererState& renderer, const ReplicaLayout& layout, bool downloads_all,
                    const Interval& interval = {});

    DeviceCameras cameras_of(const ReplicaPlan::Group& group) const;
    /// The PlacedCameras that each camera has: its own, and with motion that of the step before.
    uint moments() const { return plan_->has_motion() ? 2 : 1; }

private:
    std::shared_ptr<const ReplicaPlan> plan_;
    ReplicaState state_;
    ReplicaInstances instances_;
    ReplicaLighting lighting_;
    gpu::SharedBuffer cameras_;
};

/// While it lives, a renderer's graphs see the tables of some replicas in place of its own.
class ShownReplicas {
public:
    /// `lights` may be null.
    ShownReplicas(RendererState& renderer, const ReplicaLayout& layout, const ReplicaBuffers* instances,
                  const Lighting::ReplicaLights* lights, const ShadowShortcuts& shortcuts)
        : renderer_(renderer), rays_(renderer.rays()) {
        renderer.scene.replicas = instances;
        renderer.scene.unused_textures = (layout.has_base_textures ? 0 : scene_lacks_base_textures) |
                                         (layout.has_other_textures ? 0 : scene_lacks_other_textures);
        renderer.lighting.replicas = lights;
        rays_.shortcuts = shortcuts;
    }
    ~ShownReplicas() {
        renderer_.scene.replicas = nullptr;
        renderer_.scene.unused_textures = 0;
        renderer_.lighting.replicas = nullptr;
        rays_.shortcuts = {};
    }
    ShownReplicas(const ShownReplicas&) = delete;
    ShownReplicas& operator=(const ShownReplicas&) = delete;

private:
    RendererState& renderer_;
    RayScene& rays_;
};

/// The views of one group of cameras in all replicas, as a batch. Each has its camera as that stood at first.
struct ReplicaViews {
    ReplicaViews(const StepRequest& step, const ReplicaPlan::Group& group, uint replica_count);

    /// It refers to this, and to the step's plan.
    FrameRequest request() const;

    const ReplicaPlan& plan;
    OutputSet outputs;
    std::vector<ViewProxy> views;
    std::vector<ViewExtras> extras;
};

}  // namespace oriel
