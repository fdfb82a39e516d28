#pragma once

#include "render/scene/gpu_scene.h"

namespace oriel {

/// Has the GPU choose the scattered instances that the rays of one view are to meet.
class ScatterSelection {
public:
    /// `is_live` is as in SelectScatterParameters.
    ScatterSelection(gpu::Graph& graph, const SceneHandles& scene, const ScatterStore& scatter, const ViewProxy& view,
                     bool is_live);

    /// Returns instances, each with its mesh. Call it when the graph has run.
    std::vector<std::pair<uint, MeshId>> members() const;

private:
    std::vector<std::pair<uint, MeshId>> cells_;
    gpu::Download chosen_;
};

}  // namespace oriel
