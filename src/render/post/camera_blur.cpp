#include "render/post/camera_blur.h"

#include "render/core/hdr.h"
#include "render/post/camera_blur_data.h"
#include "shaders/gather_blur.h"
#include "shaders/measure_blur.h"

namespace oriel {
namespace {

/// It is that of a lens unless there is `motion`.
gpu::Image spread_pixels(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, gpu::Buffer visibility,
                         gpu::Buffer motion, float amount, float focus) {
    const bool is_lens = !motion;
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
                                                  .visibility = pass.read(visibility),
                                                  .motion = pass.read(motion),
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

gpu::Image defocus(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, gpu::Buffer visibility,
                   const CameraBlur& blur) {
    if (blur.aperture == 0) return hdr;
    // A second, small disc fills the gaps between the taps of a large one. The squares of their radii add up.
    constexpr float fill_share = 0.125f;
    const float first_share = std::sqrt(1 - fill_share * fill_share);
    const gpu::Image sparse = spread_pixels(graph, views, hdr, visibility, {}, blur.aperture * first_share, blur.focus);
    return spread_pixels(graph, views, sparse, visibility, {}, blur.aperture * fill_share, blur.focus);
}

gpu::Image blur_motion(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, gpu::Buffer visibility,
                       gpu::Buffer motion, const CameraBlur& blur) {
    return spread_pixels(graph, views, hdr, visibility, motion, blur.open, blur.focus);
}

}  // namespace oriel
