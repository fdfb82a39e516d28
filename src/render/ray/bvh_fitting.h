// The passes that give trees their leaves and boxes. Each serves all its trees in one dispatch a level.
#pragma once

#include "render/ray/bvh.h"
#include "render/scene/gpu_scene.h"

namespace oriel {

/// A tree to fit. The job's `view` is among those of the BvhFitter.
struct BvhFit {
    BvhJob job{};
    uint leaf_count = 0;
    std::span<const uint> levels;  // empty if it has no nodes yet
};

/// A dispatch of a thread for each of so many items, in workgroups of `bvh_group_size`.
gpu::Groups bvh_groups(uint items);

/// The point of a world's bounds that is nearest to its origin. One far object does not move it, as it would the
/// centre.
inline dvec3 anchor_within(const Box& bounds) {
    return bounds.empty() ? dvec3(0) : glm::clamp(dvec3(0), bounds.min, bounds.max);
}

/// The row that stands for a place and a time, in passes that draw nothing.
ViewRow anchor_row(const dvec3& anchor, float time);

class BvhFitter {
public:
    /// `trees` is the buffer that stands for all of them in the graph.
    BvhFitter(gpu::Graph& graph, const SceneHandles& scene, gpu::Buffer trees, const std::vector<ViewRow>& views)
        : graph_(graph), scene_(scene), trees_(trees), views_(graph.upload("rays.anchors", views)) {}

    void fit_meshes(std::span<const BvhFit> fits);
    /// Returns the InstanceBoxes of all the worlds, one after another. Their meshes must have been fitted.
    gpu::Buffer fit_worlds(std::vector<BvhFit> fits);
    /// Returns the InstanceBoxes of some sources, without a tree. They arrive with the uploader's next flush.
    gpu::Download measure(gpu::Uploader& uploader, std::span<const BvhInstanceSource> sources, uint view);
    /// Fits `count` trees of instances, which all have the shape of the first and lie `tree_bytes` apart.
    void fit_replicas(BvhFit first, uint count, uint tree_bytes);

private:
    /// Runs a thread for each item in `ranges`, which holds a first item and an end for each job.
    void run(const char* name, const gpu::Kernel& kernel, gpu::Buffer jobs, std::span<const uvec2> ranges,
             gpu::Buffer boxes);
    void fit(std::span<const BvhFit> fits, const char* leaves_name, const gpu::Kernel& leaves_kernel,
             gpu::Buffer boxes);

    gpu::Graph& graph_;
    const SceneHandles& scene_;
    gpu::Buffer trees_;
    gpu::Buffer views_;
    uint tree_count_ = 1;  // that each job stands for
    uint tree_bytes_ = 0;
};

}  // namespace oriel
