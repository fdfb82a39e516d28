#include "render/post/camera_blur.h"

#include "render/core/hdr.h"
#include "render/post/camera_blur_data.h"
#include "shaders/gather_blur.h"
#include "shaders/measure_blur.h"
#include "shaders/note_surfaces.h"

namespace oriel {
namespace {

enum class Spread { by_lens, by_shutter };

gpu::Image spread_pixels(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, gpu::Buffer surfaces,
                         Spread spread, float amount, float focus) {
    const bool is_lens = spread == Spread::by_lens;
    const std::string name = is_lens ? "depth_of_field" : "motion_blur";
    const gpu::Groups groups{uvec3(divide_up(views.largest, uvec2(blur_tile_side)), views.count())};
    const std::uint64_t tile_count = std::uint64_t{groups.count.x} * groups.count.y * groups.count.z;
    const gpu::Buffer spreads = graph.create_buffer("spreads", views.atlas_pixels() * sizeof(uvec2));
    const gpu::Buffer tiles = graph.create_buffer("spread tiles", tile_count * sizeof(uint));
    const gpu::Image target = graph.create_image("blurred", {hdr.description.format, views.atlas});
    const gpu::Buffer table = views.table;
    graph.compute(name + ".measure", {shaders::measure_blur, shaders::MeasureBlurConstants{.is_lens = is_lens}}, groups,
                  [=](gpu::Pass& pass) {
                      return CameraBlurParameters{.views = pass.read(table),
                                                  .surfaces = pass.read(surfaces),
                                                  .spreads = pass.write(spreads),
                                                  .tiles = pass.write(tiles),
                                                  .amount = amount,
                                                  .focus = focus};
                  });
    graph.compute(name, {shaders::gather_blur, shaders::GatherBlurConstants{.is_lens = is_lens}}, groups,
                  [=](gpu::Pass& pass) {
                      return CameraBlurParameters{.views = pass.read(table),
                                                  .spreads = pass.read(spreads),
                                                  .tiles = pass.read(tiles),
                                                  .source = pass.sample(hdr),
                                                  .target = pass.write(target),
                                                  .largest_value = largest_value(target)};
                  });
    return target;
}

}  // namespace

std::uint64_t blurred_surface_bytes(const ViewSet& views) {
    return views.atlas_pixels() * sizeof(BlurredSurface);
}

void note_blurred_surfaces(gpu::Graph& graph, const ViewSet& views, gpu::Buffer visibility, gpu::Buffer motion,
                           gpu::Buffer surfaces, bool is_first) {
    graph.compute("blur.surfaces",
                  {shaders::note_surfaces, shaders::NoteSurfacesConstants{.with_motion = bool(motion)}}, views.pixels(),
                  [=, table = views.table](gpu::Pass& pass) {
                      return NoteSurfacesParameters{pass.read(table), pass.read(visibility), pass.read(motion),
                                                    is_first ? pass.write(surfaces) : pass.modify(surfaces), is_first};
                  });
}

gpu::Image blur_picture(gpu::Graph& graph, const ViewSet& views, gpu::Image hdr, gpu::Buffer surfaces,
                        const CameraBlur& blur) {
    if (blur.aperture > 0) {
        // A second, small disc fills the gaps between the taps of a large one. The squares of their radii add up.
        constexpr float fill_share = 0.125f;
        for (const float share : {std::sqrt(1 - fill_share * fill_share), fill_share})
            hdr = spread_pixels(graph, views, hdr, surfaces, Spread::by_lens, blur.aperture * share, blur.focus);
    }
    return blur.open > 0 ? spread_pixels(graph, views, hdr, surfaces, Spread::by_shutter, blur.open, blur.focus) : hdr;
}

}  // namespace oriel
