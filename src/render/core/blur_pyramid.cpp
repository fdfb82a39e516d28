#include "render/core/blur_pyramid.h"

#include <algorithm>
#include <bit>

#include "shaders/blur_level.h"

namespace oriel {

BlurPyramid build_blur_pyramid(gpu::Graph& graph, const std::string& name, const ViewSet& views,
                               const gpu::Image& hdr) {
    const int levels = std::min(int(std::bit_width(std::min(views.largest.x, views.largest.y))) - 1, max_blur_level);
    if (levels == 0) return {hdr};
    const gpu::Image blurred =
        graph.create_image("blur pyramid", {hdr.description.format, views.atlas / 2u, uint(levels)});
    for (int level = 1; level <= levels; ++level) {
        const BlurPyramid above = level == 1 ? BlurPyramid{hdr} : BlurPyramid{{}, blurred.level(level - 2)};
        graph.compute(name, {shaders::blur_level, shaders::BlurLevelConstants{.reads_sharp = level == 1}},
                      gpu::Threads{uvec3(views.largest >> uint(level), views.count())},
                      [=, table = views.table](gpu::Pass& pass) {
                          return BlurParameters{.views = pass.read(table),
                                                .source = above.sample(pass),
                                                .target = pass.write(blurred.level(level - 1)),
                                                .level = level};
                      });
    }
    return {hdr, blurred};
}

}  // namespace oriel
