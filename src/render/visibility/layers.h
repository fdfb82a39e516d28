// Rasterizing what is translucent, once the opaque surfaces are drawn.
#pragma once

#include "render/visibility/visibility.h"
#include "render/visibility/visibility_data.h"

namespace oriel {

/// The translucent fragments before each pixel's opaque surface; see LayerAccess. The default is none.
struct Layers {
    gpu::Buffer counts;
    gpu::Buffer planes;
    Queue pieces;  // their triangles, but for the small ones
    bool expects_deep = false;

    explicit operator bool() const { return bool(counts); }

    LayerAccess read(gpu::Pass& pass) const { return {pass.read(counts), pass.read(planes).value, plane_pixels()}; }
    /// Only the counts may change.
    LayerAccess modify(gpu::Pass& pass) const { return {pass.modify(counts), pass.read(planes).value, plane_pixels()}; }
    LayerAccess accumulate(gpu::Pass& pass) const {
        return {pass.accumulate(counts), pass.accumulate(planes).value, plane_pixels(), expects_deep};
    }

private:
    uint plane_pixels() const { return uint(counts.size / sizeof(LayerCount)); }
};

/// The name of the queue of pixels with more than `exact_layers` layers. It has no room until a frame has needed some,
/// so that most scenes neither sort fragments as they come nor run the deep passes.
constexpr const char* deep_queue_name = "layers.deep";

Layers draw_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                   const Visibility& visible);

/// The small triangles that have a deep fragment, as pieces for a thread each.
Queue list_deep_triangles(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                          const Visibility& visible, const Layers& layers);

/// Draws the translucent surfaces which count as solid into `visible` itself, as `add_solid_layers` does into a copy.
void draw_solid_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                       const Visibility& visible, uint output);

/// A copy of `visible` that also shows the translucent surfaces which count as solid; see MaterialRecord::alpha_cutoff.
/// `output` is what `visible` was drawn with.
Visibility add_solid_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                            const Visibility& visible, uint output);

}  // namespace oriel
