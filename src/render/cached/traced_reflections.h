#pragma once

#include "render/cached/cache_passes.h"
#include "render/screen_space/reflection_tracer.h"

namespace oriel {

/// Traces reflected rays through the world, and lights what they meet by its lamps and by the cache.
class TracedReflections : public ReflectionTracer {
public:
    /// `rays` are those of the frame's own views. The rest must outlive this.
    TracedReflections(gpu::Graph& graph, Queues& queues, CachePasses& cache, const RayTables& rays,
                      const Lights& lights, bool casts_shadows)
        : graph_(graph), queues_(queues), cache_(cache), rays_(rays), lights_(lights), casts_shadows_(casts_shadows) {}

    Queue open(const char* name) override;
    void trace(const Queue& rays, const gpu::Image& first, const gpu::Image& second) override;

private:
    void shade(const Queue& queue, gpu::Buffer hits, const gpu::Image& first, const gpu::Image& second);

    gpu::Graph& graph_;
    Queues& queues_;
    CachePasses& cache_;
    RayTables rays_;
    const Lights& lights_;
    bool casts_shadows_;
};

}  // namespace oriel
