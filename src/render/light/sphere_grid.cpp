#include "render/light/sphere_grid.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace oriel {
namespace {

constexpr std::uint64_t max_words = std::uint64_t{1} << 30;

/// The slices span the depths that its contents reach. A small view has few, since each costs as much as in a large
/// one.
GridLayout lay_out(const ViewRow& view, const GridContents& contents) {
    constexpr double deepest_ratio = 1024;
    const uvec2 tiles = divide_up(uvec2(view.size), uvec2(grid_tile_size));
    const uint slices = std::clamp(tiles.x + tiles.y, 8u, 128u);
    const dvec3 forward(view.forward);
    const dvec3 eye = dvec3(view.origin_high) + dvec3(view.origin_low);
    const double middle = glm::dot(contents.reach.center() - eye, forward);
    const double reach = glm::dot(contents.reach.half_size(), glm::abs(forward));
    dvec2 span = glm::max(dvec2(middle - reach, middle + reach), double(view.near));
    if (view.orthographic == 0) span = {std::log2(std::max(span.x, span.y / deepest_ratio)), std::log2(span.y)};
    return {.light_words = divide_up(contents.count, 32u),
            .slabs = {tiles, slices},
            .slice_start = float(span.x),
            .slice_scale = float(span.y > span.x ? std::min(slices / (span.y - span.x), 1e30) : 0)};
}

}  // namespace

ClearedGrid clear_grid(gpu::Graph& graph, const ViewSet& views, std::span<const GridContents> contents,
                       const std::string& name) {
    std::vector<GridLayout> layouts(views.count());
    std::uint64_t words = 0;
    uvec2 most(0);  // words of lights, and slabs
    for (uint index = 0; index < views.count(); ++index) {
        if (contents[index].count == 0) continue;
        GridLayout& layout = layouts[index] = lay_out(views.rows[index], contents[index]);
        const uint slabs = layout.slabs.x + layout.slabs.y + layout.slabs.z;
        layout.first_word = uint(words);
        words += std::uint64_t{slabs} * slab_words(layout.light_words);
        most = glm::max(most, uvec2(layout.light_words, slabs));
    }
    if (words == 0) return {};
    if (words > max_words) {
        fail_for_size("the frame's grids of {} need more than {} MiB; draw fewer views at once", name,
                      max_words * sizeof(uint) >> 20);
    }

    const LightGrid grid{graph.upload("grid.layouts", layouts), graph.create_buffer("grid", words * sizeof(uint))};
    graph.fill(name + ".clear", grid.masks, 0);
    return {grid, {{most.y, most.x, views.count()}}};
}

}  // namespace oriel
