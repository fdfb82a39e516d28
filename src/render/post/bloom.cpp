#include "render/post/bloom.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "shaders/bloom_down.h"
#include "shaders/bloom_up.h"

namespace oriel {
namespace {

/// As last_bloom_level in bloom.glsl gives for the largest view.
int level_count(uvec2 size, float radius) {
    const int fitting = int(std::bit_width(std::min(size.x, size.y))) - 2;
    return std::min(std::max(int(std::ceil(std::log2(radius * float(size.y)))), 1), fitting);
}

}  // namespace

Bloom spread_light(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, gpu::Buffer exposures,
                   const BloomSettings& settings) {
    const int levels = level_count(views.largest, settings.radius);
    if (!settings.enabled || settings.intensity == 0 || levels < 1) return {};
    const BloomShape shape{settings.radius, settings.threshold, settings.clamp, levels};
    const gpu::ImageDescription description{hdr.description.format, views.atlas / 2u, uint(levels)};
    const gpu::Image blurred = graph.create_image("bloom levels", description);
    const gpu::Image sums = graph.create_image("bloom sums", description);
    const auto texels = [&](int level) { return gpu::Threads{uvec3(views.largest >> uint(level), views.count())}; };
    const gpu::Buffer table = views.table;

    for (int level = 1; level <= levels; ++level) {
        const gpu::Image finer = level == 1 ? hdr : blurred.level(level - 2);
        graph.compute("bloom.down", {shaders::bloom_down, shaders::BloomDownConstants{.reads_picture = level == 1}},
                      texels(level), [=](gpu::Pass& pass) {
                          return BloomParameters{.views = pass.read(table),
                                                 .exposures = pass.read(exposures),
                                                 .shape = shape,
                                                 .source = pass.sample(finer),
                                                 .blurred = pass.write(blurred.level(level - 1)),
                                                 .sum = pass.write(sums.level(level - 1)),
                                                 .level = level};
                      });
    }
    for (int level = levels - 1; level >= 1; --level) {
        graph.compute("bloom.up", shaders::bloom_up, texels(level), [=](gpu::Pass& pass) {
            return BloomParameters{.views = pass.read(table),
                                   .shape = shape,
                                   .source = pass.sample(sums.level(level)),
                                   .blurred = pass.sample(blurred.level(level - 1)),
                                   .sum = pass.write(sums.level(level - 1)),
                                   .level = level};
        });
    }
    return {sums.level(0), shape, settings.intensity};
}

}  // namespace oriel
