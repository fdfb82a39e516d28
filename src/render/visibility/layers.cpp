#include "render/visibility/layers.h"

#include "render/visibility/raster.h"
#include "shaders/copy_pixels.h"

namespace oriel {
namespace {

ClusterBin bin_of(const Visibility& visible, const char* name) {
    return {.name = name, .programmed = true, .queue = visible.translucent, .first_slot = visible.first_translucent};
}

/// Always in compute, since the deep passes go over its pieces again.
RasterInputs inputs_of(const SceneHandles& scene, const ViewSet& views, const Visibility& visible, uint output,
                       const Layers& layers) {
    return {.scene = scene,
            .views = views.table,
            .visible = visible.clusters,
            .target = visible.pixels,
            .overdraw = visible.overdraw,
            .layers = layers,
            .output = output};
}

}  // namespace

Layers draw_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                   const Visibility& visible) {
    if (!scene.any_translucent) return {};
    Layers layers{
        .counts = graph.create_buffer("layer counts", views.atlas_pixels() * sizeof(LayerCount)),
        .planes = graph.create_buffer("layer planes", views.atlas_pixels() * exact_layers * sizeof(std::uint64_t)),
        .expects_deep = queues.capacity(deep_queue_name, {}) > 0};
    graph.fill("layers.clear", layers.counts, 0);
    if (layers.expects_deep) graph.fill("layers.clear", layers.planes, 0);
    const ClusterBin bin = bin_of(visible, "layers");
    layers.pieces = rasterize(graph, queues, inputs_of(scene, views, visible, output_layers, layers), {&bin, 1});
    return layers;
}

Queue list_deep_triangles(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                          const Visibility& visible, const Layers& layers) {
    return list_small_triangles(graph, queues, inputs_of(scene, views, visible, output_deep_triangles, layers),
                                bin_of(visible, "layers.deep"));
}

void draw_solid_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                       const Visibility& visible, uint output) {
    const ClusterBin bin = bin_of(visible, "solid_layers");
    // These are too few to be worth a queue of ties.
    if (output == output_visibility) output = output_stable_visibility;
    rasterize(graph, queues, inputs_of(scene, views, visible, output, {}), {&bin, 1});
}

Visibility add_solid_layers(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                            const Visibility& visible, uint output) {
    Visibility result = visible;
    result.pixels = graph.create_buffer("visibility with layers", visible.pixels.size);
    result.has_solid_layers = true;
    graph.compute("solid_layers.copy", shaders::copy_pixels, views.pixels(),
                  [table = views.table, source = visible.pixels, target = result.pixels](gpu::Pass& pass) {
                      return CopyPixelsParameters{pass.read(table), pass.read(source), pass.write(target)};
                  });
    draw_solid_layers(graph, queues, scene, views, result, output);
    return result;
}

}  // namespace oriel
