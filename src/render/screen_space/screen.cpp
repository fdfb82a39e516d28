#include "render/screen_space/screen.h"

#include "shaders/coarsen_depth.h"

namespace oriel {

ScreenInputs prepare_screen_inputs(gpu::Graph& graph, const ViewSet& views, const Visibility& visible,
                                   const GBuffer& surface) {
    const uvec2 tiles = divide_up(views.largest, uvec2(coarse_tile_size));
    const std::uint64_t tile_count = std::uint64_t{tiles.x} * tiles.y * views.count();
    const ScreenInputs screen{
        .views = views.table,
        .visibility = visible.pixels,
        .geometric_normals = surface.geometric_normals,
        .bounds = graph.create_buffer("depth bounds", tile_count * coarse_cells_per_tile * sizeof(vec2)),
        .sparse = graph.create_buffer("sparse depths", tile_count * fine_cells_per_tile * sizeof(float)),
        .tiles = tiles};
    graph.compute("coarsen_depth", shaders::coarsen_depth, gpu::Groups{uvec3(tiles, views.count())},
                  [=](gpu::Pass& pass) {
                      return ScreenAccess{.views = pass.read(screen.views),
                                          .visibility = pass.read(screen.visibility),
                                          .bounds = pass.write(screen.bounds),
                                          .sparse = pass.write(screen.sparse),
                                          .tiles = tiles};
                  });
    return screen;
}

TracedPixels::TracedPixels(const ViewSet& views, SearchResolution resolution, const Accumulation& accumulation)
    : shift(resolution == SearchResolution::automatic
                ? accumulation.sample_count == 1 && is_large_picture(views.rows[0].size)
                : resolution == SearchResolution::half),
      threads{uvec3(divide_up(views.largest, uvec2(1u << shift)), views.count())} {}

gpu::Groups TracedPixels::interleaved() const {
    const uvec2 blocks = divide_up(uvec2(threads.count), uvec2(interleaved_width, interleaved_height));
    return {{blocks.x, blocks.y * pattern_side, threads.count.z}};
}

}  // namespace oriel
