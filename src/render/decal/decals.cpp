#include "render/decal/decals.h"

#include <algorithm>

#include "asset/input_limits.h"
#include "base/error.h"
#include "render/decal/decal_pass_data.h"
#include "render/light/sphere_grid.h"
#include "shaders/cull_decals.h"
#include "shaders/draw_decals.h"

namespace oriel {
namespace {

/// A pixel tries this many boxes faster than it would look them up.
constexpr uint few_decals = 8;
static_assert(limits::decals / 32 < 65'535,
              "culling has a row of groups for each 32, and a dispatch is sure of no more");

LightGrid cull_decals(gpu::Graph& graph, const ViewSet& views, const DecalStore& store, gpu::Buffer runs) {
    std::vector<GridContents> contents(views.count());
    for (uint index = 0; index < views.count(); ++index) {
        const auto [run, reach] = store.of(WorldId(views.rows[index].world));
        if (run.count > limits::decals) fail("a scene shows {} decals, but the limit is {}", run.count, limits::decals);
        if (run.count > few_decals) contents[index] = {run.count, reach};
    }
    const auto [grid, threads] = clear_grid(graph, views, contents, "decals");
    if (!grid.masks) return {};
    graph.compute("decals.cull", shaders::cull_decals, threads,
                  [=, table = views.table, records = store.records()](gpu::Pass& pass) {
                      return CullDecalsParameters{.views = pass.read(table),
                                                  .runs = pass.read(runs),
                                                  .decals = pass.read(records),
                                                  .layouts = pass.read(grid.layouts),
                                                  .masks = pass.modify(grid.masks)};
                  });
    return grid;
}

}  // namespace

DBuffer draw_decals(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible,
                    const DecalSettings& settings) {
    const gpu::Buffer records = scene.decals->records();
    if (!settings.enabled || !records) return {};
    std::vector<DecalRun> by_view(views.count());
    std::ranges::transform(views.rows, by_view.begin(),
                           [&](const ViewRow& view) { return scene.decals->of(WorldId(view.world)).run; });
    if (std::ranges::all_of(by_view, [](const DecalRun& run) { return run.count == 0; })) return {};

    const gpu::Buffer runs = graph.upload("decals.runs", by_view);
    const LightGrid grid = cull_decals(graph, views, *scene.decals, runs);
    const DBuffer dbuffer{graph.create_image("dbuffer.color", {VK_FORMAT_R16G16B16A16_UNORM, views.atlas}),
                          graph.create_image("dbuffer.shape", {VK_FORMAT_R16G16B16A16_UNORM, views.atlas})};
    graph.compute("decals.draw",
                  {scene.with_graphs(shaders::draw_decals, GraphCode::offsets),
                   shaders::DrawDecalsConstants{.scene_features = scene.features()}},
                  views.pixels(), [=, table = views.table](gpu::Pass& pass) {
                      return DrawDecalsParameters{.scene = scene.read(pass),
                                                  .views = pass.read(table),
                                                  .visibility = pass.read(visible.pixels),
                                                  .visible = pass.read(visible.clusters),
                                                  .runs = pass.read(runs),
                                                  .decals = pass.read(records),
                                                  .layouts = pass.read(grid.layouts),
                                                  .masks = pass.read(grid.masks),
                                                  .dbuffer = {pass.write(dbuffer.color), pass.write(dbuffer.shape)}};
                  });
    return dbuffer;
}

}  // namespace oriel
