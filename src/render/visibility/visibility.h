#pragma once

#include "proxy/settings/visibility_settings.h"
#include "render/core/views.h"
#include "render/scene/gpu_scene.h"
#include "render/visibility/queues.h"

namespace oriel {

/// What each pixel of each view shows.
struct Visibility {
    gpu::Buffer pixels;  // VisibilityWords, by pixel_index; with output_depth, a float each
    gpu::Buffer clusters;
    gpu::Buffer overdraw;  // only with output_overdraw
    Queue translucent;     // a run of `clusters` that is not drawn yet
    uint first_translucent = 0;
    bool has_solid_layers = false;  // see add_solid_layers
};

struct VisibilityOptions {
    RasterMode mode = RasterMode::compute;  // not automatic
    uint output = 0;                        // see visibility_data.h
    bool test_bounds = true;
    bool occlusion = true;
    float error_pixels = 0;
    gpu::Buffer frozen_views;  // if set, culling sees through these, with the pyramid as it is
    std::string prefix;        // of the names of its passes and queues
    gpu::Buffer target;        // if set, the pixels go here; the caller has cleared those of the views
    gpu::Buffer stale_pages;   // see view_of_stale_pages
};

Visibility draw_visibility(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                           const VisibilityOptions& options, gpu::SharedBuffer& pyramid);

}  // namespace oriel
