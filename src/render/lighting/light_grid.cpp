#include "render/lighting/light_grid.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "shaders/cull_lights.h"

namespace oriel {
namespace {

/// A pixel tries this many lights faster than it would look them up.
constexpr uint few_lights = 8;
constexpr std::uint64_t max_words = std::uint64_t{1} << 30;

/// The slices span the depths that the lights reach. A small view has few, since each costs as much as in a large one.
GridLayout lay_out(const View& view, const WorldLights& lights) {
    constexpr double deepest_ratio = 1024;
    const uvec2 tiles = divide_up(uvec2(view.size), uvec2(grid_tile_size));
    const uint slices = std::clamp(tiles.x + tiles.y, 8u, 128u);
    const dvec3 forward(view.forward);
    const dvec3 eye = dvec3(view.origin_high) + dvec3(view.origin_low);
    const double middle = glm::dot(lights.ranged_reach.center() - eye, forward);
    const double reach = glm::dot(lights.ranged_reach.half_size(), glm::abs(forward));
    dvec2 span = glm::max(dvec2(middle - reach, middle + reach), double(view.near));
    if (view.orthographic == 0) span = {std::log2(std::max(span.x, span.y / deepest_ratio)), std::log2(span.y)};
    return {.light_words = divide_up(uint(lights.ordered.size()), 32u),
            .slabs = {tiles, slices},
            .slice_start = float(span.x),
            .slice_scale = float(span.y > span.x ? std::min(slices / (span.y - span.x), 1e30) : 0)};
}

}  // namespace

LightGrid cull_lights(gpu::Graph& graph, const ViewSet& views, LightStore& lights, gpu::Buffer world_table,
                      gpu::Buffer light_table) {
    std::vector<GridLayout> layouts(views.count());
    std::uint64_t words = 0;
    uvec2 most(0);  // words of lights, and slabs
    for (uint index = 0; index < views.count(); ++index) {
        const WorldLights& lit = lights.of(WorldId(views.rows[index].world));
        if (lit.ranged_count <= few_lights) continue;
        GridLayout& layout = layouts[index] = lay_out(views.rows[index], lit);
        const uint slabs = layout.slabs.x + layout.slabs.y + layout.slabs.z;
        layout.first_word = uint(words);
        words += std::uint64_t{slabs} * slab_words(layout.light_words);
        most = glm::max(most, uvec2(layout.light_words, slabs));
    }
    if (words == 0) return {};
    if (words > max_words) {
        fail("the frame's light grids need more than {} MiB; draw fewer views at once", max_words * sizeof(uint) >> 20);
    }

    const LightGrid grid{graph.upload("lights.layouts", layouts),
                         graph.create_buffer("light grid", words * sizeof(uint))};
    graph.fill("lights.clear", grid.masks, 0);
    graph.compute("lights.cull", shaders::cull_lights, gpu::Threads{{most.y, most.x, views.count()}},
                  [=, table = views.table](gpu::Pass& pass) {
                      return CullLightsParameters{.views = pass.read(table),
                                                  .worlds = pass.read(world_table),
                                                  .lights = pass.read(light_table),
                                                  .layouts = pass.read(grid.layouts),
                                                  .masks = pass.modify(grid.masks)};
                  });
    return grid;
}

}  // namespace oriel
