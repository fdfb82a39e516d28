#include "render/post/smaa.h"

#include "render/post/smaa_data.h"
#include "shaders/smaa_blend.h"
#include "shaders/smaa_edges.h"
#include "shaders/smaa_weights.h"

namespace oriel {
namespace {

/// By SmaaQuality.
constexpr SmaaQualityLevel quality_levels[] = {
    {0.15f, 8, 0, 1}, {0.1f, 16, 0, 1}, {0.1f, 32, 8, 0.25f}, {0.05f, longest_straight, longest_diagonal, 0.25f}};

}  // namespace

gpu::Buffer smooth_edges(gpu::Graph& graph, PostStore& store, const ViewSet& views, gpu::Buffer display,
                         const AntialiasingSettings& settings) {
    if (!display || settings.mode != AntialiasingMode::smaa) return display;
    const SmaaQualityLevel level = quality_levels[uint(settings.quality)];
    const gpu::Buffer areas = graph.import(store.smaa_areas());
    const gpu::Image edges = graph.create_image("edges", {VK_FORMAT_R8_UNORM, views.atlas});
    const gpu::Image weights = graph.create_image("edge weights", {VK_FORMAT_R8G8B8A8_UNORM, views.atlas});
    const gpu::Buffer result = graph.create_buffer("smoothed display", display.size);
    const gpu::Buffer table = views.table;
    graph.compute("smaa.edges", shaders::smaa_edges, views.pixels(), [=](gpu::Pass& pass) {
        return SmaaParameters{
            .views = pass.read(table), .source = pass.read(display), .quality = level, .edges = pass.write(edges)};
    });
    graph.compute("smaa.weights", shaders::smaa_weights, views.pixels(), [=](gpu::Pass& pass) {
        return SmaaParameters{.views = pass.read(table),
                              .areas = pass.read(areas),
                              .quality = level,
                              .edges = pass.sample(edges),
                              .weights = pass.write(weights)};
    });
    graph.compute("smaa.blend", shaders::smaa_blend, views.pixels(), [=](gpu::Pass& pass) {
        return SmaaParameters{.views = pass.read(table),
                              .source = pass.read(display),
                              .result = pass.write(result),
                              .weights = pass.sample(weights)};
    });
    return result;
}

}  // namespace oriel
