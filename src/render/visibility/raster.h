#pragma once

#include "proxy/settings/visibility_settings.h"
#include "render/visibility/cull.h"
#include "render/visibility/layers.h"

namespace oriel {

/// What `automatic` means on a device.
RasterMode resolve_raster_mode(RasterMode mode, const gpu::DeviceInfo& device);

/// The queue that rasterizing in this mode reads a bin's clusters from.
QueueShape bin_shape(const gpu::Device& device, const ClusterBin& bin, RasterMode mode);

struct RasterInputs {
    SceneHandles scene;
    gpu::Buffer views;
    uvec2 largest_view{0};
    gpu::Buffer visible;  // all the visible clusters of the frame
    gpu::Buffer target;
    gpu::Buffer overdraw;
    Layers layers;
    gpu::Buffer stale_pages;
    Queue ties;       // only with output_visibility
    uint output = 0;  // see visibility_data.h
    RasterMode mode = RasterMode::compute;
};

/// Returns the pieces of the last bin.
Queue rasterize(gpu::Graph& graph, Queues& queues, const RasterInputs& inputs, std::span<const ClusterBin> bins);

Queue add_tie_queue(Queues& queues, const std::string& name);
/// Call it after the last `rasterize`.
void settle_ties(gpu::Graph& graph, const std::string& name, const RasterInputs& inputs);

/// Goes over the bin with output_deep_triangles.
Queue list_small_triangles(gpu::Graph& graph, Queues& queues, const RasterInputs& inputs, const ClusterBin& bin);

}  // namespace oriel
