#include "render/ambient/ssr.h"

#include "render/lighting/lighting.h"
#include "render/post/blur_pyramid.h"
#include "shaders/ssr_denoise.h"
#include "shaders/ssr_trace.h"

namespace oriel {

void reflect_screen(gpu::Graph& graph, const ViewSet& views, const Screen& screen, const gpu::Image& hdr,
                    gpu::Buffer reflectors, const SsrSettings& settings, const Film& film) {
    if (!reflectors) return;
    const BlurPyramid picture = build_blur_pyramid(graph, "ssr.blur", views, hdr);
    const Searchers searchers(views, settings.resolution, film);
    const auto trace = [&](const char* name, bool for_mirrors, const gpu::Groups& groups) {
        const gpu::Image found = graph.create_image("reflections", hdr.description);
        graph.compute(name, {shaders::ssr_trace, {searchers.shift, for_mirrors}}, groups,
                      [=, index = film.noise_index](gpu::Pass& pass) {
                          return TraceParameters{.screen = screen.read(pass),
                                                 .reflectors = pass.read(reflectors),
                                                 .picture = picture.sample(pass),
                                                 .target = pass.write(found),
                                                 .sample_index = index,
                                                 .max_roughness = settings.max_roughness};
                      });
        return found;
    };
    const gpu::Image found = trace("ssr", false, searchers.interleaved());
    const uvec2 tiles = divide_up(views.largest, uvec2(mirror_tile_width, mirror_tile_height));
    const gpu::Image mirrored =
        searchers.shift == 0 ? found : trace("ssr.mirrors", true, {uvec3(tiles, views.count())});

    const auto denoise = [&](const gpu::Image& source, ivec2 step, bool is_last) {
        const bool spreads = step == ivec2(0);
        const gpu::Image target = is_last ? hdr : graph.create_image("denoised reflections", hdr.description);
        graph.compute(spreads ? "ssr.spread" : "ssr.denoise",
                      {shaders::ssr_denoise, {searchers.shift, spreads, is_last}},
                      spreads ? views.pixels() : searchers.threads, [=](gpu::Pass& pass) {
                          return DenoiseParameters{.screen = screen.read(pass),
                                                   .reflectors = pass.read(reflectors),
                                                   .step = step,
                                                   .source = pass.sample(source),
                                                   .mirrored = is_last ? pass.sample(mirrored) : 0,
                                                   .picture = is_last ? pass.sample(target) : 0,
                                                   .target = pass.write(target),
                                                   .largest_value = largest_value(target)};
                      });
        return target;
    };
    const gpu::Image denoised = denoise(denoise(found, {1, 0}, false), {0, 1}, searchers.shift == 0);
    if (searchers.shift != 0) denoise(denoised, {0, 0}, true);
}

}  // namespace oriel
