#pragma once

#include "render/scene/gpu_scene.h"
#include "render/visibility/pyramid.h"
#include "render/visibility/queues.h"

namespace oriel {

/// What a phase of culling has yet to test, from the top of the hierarchy down.
struct CullQueues {
    Queue cells;  // only of the late phase; the early one tests them all
    Queue instances;
    std::vector<Queue> nodes;  // by depth
    Queue clusters;
};

/// Whether there are so many instances that it pays to test cells first, to let far instances skip
/// their trees, and to give tiny clusters a bin. Each costs some microseconds, and none changes the picture.
bool is_crowded(const SceneHandles& scene);

CullQueues add_cull_queues(gpu::Graph& graph, Queues& queues, const std::string& phase, uint tree_depth);

/// The clusters that a phase draws, binned by the variant of the rasterizer that they need.
struct ClusterBin {
    std::string name;
    bool programmed = false;  // by an alpha test or a vertex offset
    bool tiny = false;        // see tiny_cluster_lanes
    Queue queue;
    uint first_slot = 0;  // among all the visible clusters of the frame
};

struct CullPhase {
    std::string name;
    uint occlusion = 0;  // see visibility_data.h
    CullQueues tested;
    CullQueues deferred;           // receives what the early phase finds hidden
    std::vector<ClusterBin> bins;  // those of one variant side by side
};

struct CullInputs {
    SceneHandles scene;
    gpu::Buffer views;
    uint view_count = 0;
    Pyramid pyramid;
    gpu::Buffer stale_pages;
    Queue translucent;  // the bin of both phases
    bool crowded = false;
    bool test_bounds = true;
    float error_pixels = 0;
};

void cull(gpu::Graph& graph, const CullInputs& inputs, const CullPhase& phase);

}  // namespace oriel
