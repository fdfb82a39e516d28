// The passes that add path-traced samples to a film.
#pragma once

#include "render/frame/frame.h"
#include "render/path/light_trees.h"

namespace oriel {

/// A run of samples. The frame's views are those of its film, once for each.
struct PathSamples {
    RayScene& rays;
    const LightTrees& lights;
    uint first = 0;
    uint seed = 0;
    uint most_paths = 0;             // see PathOptions
    bool only_sizes_queues = false;  // see SamplePass
};

/// True if the views have anything that shadow maps must still serve: fog, haze or particles.
bool needs_shadow_maps(const SceneHandles& scene, const FrameGroup& group);

/// Declares every pass. The frame has no pictures until `declare_frame` develops its film.
void declare_path_samples(gpu::Graph& graph, Queues& queues, const Frame& frame, const FrameState& state,
                          const PathSamples& samples);

}  // namespace oriel
