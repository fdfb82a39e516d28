#include "render/screen_space/ssr.h"

#include "render/core/blur_pyramid.h"
#include "render/core/hdr.h"
#include "shaders/ssr_denoise.h"
#include "shaders/ssr_trace.h"

namespace oriel {

void reflect_screen(gpu::Graph& graph, const ViewSet& views, const ScreenInputs& screen, const gpu::Image& hdr,
                    gpu::Buffer reflectors, const SsrSettings& settings, const Accumulation& accumulation,
                    ReflectionTracer* fallback) {
    if (!reflectors) return;
    const BlurPyramid picture = build_blur_pyramid(graph, "ssr.blur", views, hdr);
    const TracedPixels traced_pixels(views, settings.resolution, accumulation);
    const Queue rays = fallback != nullptr ? fallback->open("reflections") : Queue{};
    const auto trace = [&](const char* name, bool for_mirrors, const gpu::Groups& groups) {
        const gpu::Image found = graph.create_image("reflections", hdr.description);
        graph.compute(name,
                      {shaders::ssr_trace, shaders::SsrTraceConstants{.search_shift = int(traced_pixels.shift),
                                                                      .for_mirrors = for_mirrors,
                                                                      .falls_back = fallback != nullptr}},
                      groups, [=](gpu::Pass& pass) {
                          return TraceParameters{.screen = screen.read(pass),
                                                 .reflectors = pass.read(reflectors),
                                                 .fallback = rays.append(pass),
                                                 .picture = picture.sample(pass),
                                                 .target = pass.write(found),
                                                 .max_roughness = settings.max_roughness};
                      });
        return found;
    };
    const gpu::Image found = trace("ssr", false, traced_pixels.interleaved());
    const uvec2 tiles = divide_up(views.largest, uvec2(mirror_tile_width, mirror_tile_height));
    const gpu::Image mirrored =
        traced_pixels.shift == 0 ? found : trace("ssr.mirrors", true, {uvec3(tiles, views.count())});

    if (fallback != nullptr) fallback->trace(rays, found, mirrored);

    const auto denoise = [&](const gpu::Image& source, ivec2 step, bool is_last) {
        const bool spreads = step == ivec2(0);
        const gpu::Image target = is_last ? hdr : graph.create_image("denoised reflections", hdr.description);
        graph.compute(spreads ? "ssr.spread" : "ssr.denoise",
                      {shaders::ssr_denoise,
                       shaders::SsrDenoiseConstants{
                           .search_shift = int(traced_pixels.shift), .spreads = spreads, .is_last = is_last}},
                      spreads ? views.pixels() : traced_pixels.threads, [=](gpu::Pass& pass) {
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
    const gpu::Image denoised = denoise(denoise(found, {1, 0}, false), {0, 1}, traced_pixels.shift == 0);
    if (traced_pixels.shift != 0) denoise(denoised, {0, 0}, true);
}

}  // namespace oriel
