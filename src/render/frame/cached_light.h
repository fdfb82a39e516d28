// Gathers what the passes of cached lighting need from the rest of a frame.
#pragma once

#include "render/cached/cache_domains.h"
#include "render/cached/traced_reflections.h"
#include "render/frame/frame_request.h"
#include "render/frame/view_grouping.h"

namespace oriel {

struct RendererState;

/// The irradiance cache, as one sample pass of one group uses it.
class CachedLight {
public:
    CachedLight(RendererState& state, const FrameRequest& request, const FrameGroup& group, bool is_first_sample);

    /// Declares the passes that light what the views see. `lights` have their media, and get the cache's tables.
    void settle(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                const Visibility& visible, const Layers& layers, Lights& lights);

    /// Call it after `settle`. `lights` are the same, and must outlive the result.
    ReflectionTracer& reflections(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                                  const Lights& lights);

private:
    ProbePaths probe_paths(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Lights& lights);

    RendererState& state_;
    const FrameRequest& request_;
    const FrameGroup& group_;
    LightingSettings lighting_;
    CacheOptions options_;
    CacheDomains domains_;
    std::unique_ptr<CachePasses> passes_;
    std::optional<TracedReflections> reflections_;
};

}  // namespace oriel
