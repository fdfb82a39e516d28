#include "render/light/light_grid.h"

#include "render/light/sphere_grid.h"
#include "shaders/cull_lights.h"

namespace oriel {
namespace {

/// A pixel tries this many lights faster than it would look them up.
constexpr uint few_lights = 8;

}  // namespace

LightGrid cull_lights(gpu::Graph& graph, const ViewSet& views, LightStore& lights, gpu::Buffer world_table,
                      gpu::Buffer light_table) {
    std::vector<GridContents> contents(views.count());
    for (uint index = 0; index < views.count(); ++index) {
        const WorldLights& lit = lights.of(WorldId(views.rows[index].lighting));
        if (lit.ranged_count > few_lights) contents[index] = {uint(lit.ordered.size()), lit.ranged_reach};
    }
    const auto [grid, threads] = clear_grid(graph, views, contents, "lights");
    if (!grid.masks) return {};
    graph.compute("lights.cull", shaders::cull_lights, threads, [=, table = views.table](gpu::Pass& pass) {
        return CullLightsParameters{.views = pass.read(table),
                                    .worlds = pass.read(world_table),
                                    .lights = pass.read(light_table),
                                    .layouts = pass.read(grid.layouts),
                                    .masks = pass.modify(grid.masks)};
    });
    return grid;
}

}  // namespace oriel
