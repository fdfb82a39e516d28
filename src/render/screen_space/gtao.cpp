#include "render/screen_space/gtao.h"

#include "shaders/gtao.h"
#include "shaders/gtao_denoise.h"
#include "shaders/measure_widths.h"

namespace oriel {

gpu::Image draw_occlusion(gpu::Graph& graph, const ViewSet& views, const ScreenInputs& screen, const GBuffer& surface,
                          const GtaoSettings& settings, const Accumulation& accumulation, gpu::Buffer cache_views) {
    if (!settings.enabled) return {};
    const gpu::Buffer occluders = graph.create_buffer("occluders", screen.sparse.size / sizeof(float) * sizeof(vec2));
    const gpu::Threads cells{uvec3(divide_up(views.largest, uvec2(coarse_ratio)), views.count())};
    graph.compute("gtao.widths", shaders::measure_widths, cells, [=](gpu::Pass& pass) {
        return MeasureParameters{.screen = screen.read(pass), .occluders = pass.write(occluders)};
    });

    const gpu::ImageDescription description{VK_FORMAT_R16G16B16A16_SFLOAT, views.atlas};
    const gpu::Image found = graph.create_image("occlusion", description);
    // The samples of a still look in different directions, so each needs fewer.
    const uint slices = accumulation.sample_count < 4 ? 2 : 1;
    const TracedPixels traced_pixels(views, settings.resolution, accumulation);
    graph.compute("gtao",
                  {shaders::gtao,
                   shaders::GtaoConstants{.search_shift = int(traced_pixels.shift), .with_cache = bool(cache_views)}},
                  traced_pixels.interleaved(), [=](gpu::Pass& pass) {
                      return GtaoParameters{.screen = screen.read(pass),
                                            .occluders = pass.read(occluders),
                                            .cache_views = pass.read(cache_views),
                                            .gbuffer = surface.sample(pass),
                                            .target = pass.write(found),
                                            .radius = settings.radius,
                                            .slices = slices};
                  });
    const auto denoise = [&](const gpu::Image& source, ivec2 step) {
        const bool spreads = step == ivec2(0);
        const gpu::Image target = graph.create_image("denoised occlusion", description);
        graph.compute(spreads ? "gtao.spread" : "gtao.denoise",
                      {shaders::gtao_denoise,
                       shaders::GtaoDenoiseConstants{.search_shift = int(traced_pixels.shift), .spreads = spreads}},
                      spreads ? views.pixels() : traced_pixels.threads, [=](gpu::Pass& pass) {
                          return DenoiseParameters{.screen = screen.read(pass),
                                                   .step = step,
                                                   .source = pass.sample(source),
                                                   .target = pass.write(target)};
                      });
        return target;
    };
    const gpu::Image denoised = denoise(denoise(found, {1, 0}), {0, 1});
    return traced_pixels.shift == 0 ? denoised : denoise(denoised, {0, 0});
}

}  // namespace oriel
