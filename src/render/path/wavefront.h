// Each bounce of all paths is a few dispatches over queues: trace, shade, and trace the shadow rays (Laine, Karras and
// Aila 2013, "Megakernels considered harmful").
#pragma once

#include "render/path/trace_paths.h"

namespace oriel {

/// What the passes of one graph share. Each holds it until it has been recorded.
struct PathInputs {
    RayTables rays;
    PathStarts starts;
    PathLights lights;
    gpu::Image front_particles;
    gpu::Image hidden_particles;
    uint options = 0;
    uint most_turns = 0;
};

/// The paths of some slots, from their start until they have all ended.
class Wavefront {
public:
    Wavefront(gpu::Graph& graph, std::shared_ptr<const PathInputs> inputs, const PathSlots& slots, uint bounces);

    /// From the pixels of these views, which are those of the inputs' rays.
    Queue start(const ViewSet& views);
    /// From PathOrigins.
    Queue radiate(gpu::Buffer origins);
    void trace(const Queue& paths);
    /// Returns the paths that go on.
    Queue shade(const Queue& paths, uint bounce);
    void expose(const ViewSet& views, const FilmTables& film);

    gpu::Buffer sums() const { return sums_; }
    gpu::Buffer guides() const { return guides_; }

private:
    static uint features_of(const RayTables& rays, const PathStarts& starts, const LightKinds& kinds);
    /// The queues cannot overflow, since each has room for all that its paths can put there. A stage's first queue
    /// holds the paths of the bounce with its number, and the others the shadow rays before that.
    Queue queue_of(uint stage, uint place, gpu::Buffer items, uint capacity) const;
    void trace_shadows(const Queue& shadows, uint stage);
    gpu::Buffer per_path(const char* name, std::uint64_t bytes) { return graph_.create_buffer(name, count_ * bytes); }

    gpu::Graph& graph_;
    std::shared_ptr<const PathInputs> inputs_;
    const SceneHandles& scene_ = inputs_->rays.scene;
    const LightKinds& kinds_ = inputs_->lights.trees.kinds;
    const uint features_ = features_of(inputs_->rays, inputs_->starts, kinds_);
    const uint lobes_ =
        inputs_->starts.waters || std::ranges::any_of(scene_.masters, &MasterInUse::has_lobes) ? feature_lobes : 0;
    const PathSlots slots_;
    const uint count_ = slots_.count;
    const uint shadows_per_path_ = std::max(bool(inputs_->lights.environments.trees) + kinds_.suns + kinds_.lamps, 1);

    const gpu::Buffer rays_ = per_path("path rays", sizeof(PathRay));
    const gpu::Buffer hits_ = per_path("path hits", sizeof(TracedHit));
    const gpu::Buffer states_ = per_path("path states", sizeof(PathState));
    const gpu::Buffer sums_ = per_path("path sums", sums_per_path * sizeof(vec4));
    const gpu::Buffer guides_ = per_path("path guides", sizeof(PathGuide));
    const bool has_masks_ = inputs_->lights.tables.tables.has_masks;
    const gpu::Buffer layers_ = has_masks_ ? per_path("path visibility layers", sizeof(uint)) : gpu::Buffer{};
    const std::array<gpu::Buffer, 2> entries_{per_path("path queue", sizeof(uint)),
                                              per_path("path queue", sizeof(uint))};
    const gpu::Buffer shadow_rays_ = per_path("shadow rays", shadows_per_path_ * sizeof(ShadowRay));
    const gpu::Buffer filtered_ = per_path("filtered shadow rays", shadows_per_path_ * sizeof(uint));
    gpu::Buffer origins_;
    gpu::Buffer headers_;
    uint bounces_;
};

}  // namespace oriel
