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
    const gpu::Image found = graph.create_image("reflections", hdr.description);
    graph.compute("ssr", shaders::ssr_trace, interleaved_groups(views), [=, index = film.noise_index](gpu::Pass& pass) {
        return TraceParameters{.screen = screen.read(pass),
                               .reflectors = pass.read(reflectors),
                               .picture = picture.sample(pass),
                               .target = pass.write(found),
                               .sample_index = index,
                               .max_roughness = settings.max_roughness};
    });
    const auto denoise = [&](const gpu::Image& source, const gpu::Image& target, bool is_last) {
        graph.compute("ssr.denoise", {shaders::ssr_denoise, {is_last}}, views.pixels(), [=](gpu::Pass& pass) {
            return DenoiseParameters{.screen = screen.read(pass),
                                     .reflectors = pass.read(reflectors),
                                     .step = is_last ? ivec2(0, 1) : ivec2(1, 0),
                                     .source = pass.sample(source),
                                     .picture = is_last ? pass.sample(target) : 0,
                                     .target = pass.write(target),
                                     .largest_value = largest_value(target)};
        });
    };
    const gpu::Image shared = graph.create_image("denoised reflections", hdr.description);
    denoise(found, shared, false);
    denoise(shared, hdr, true);
}

}  // namespace oriel
