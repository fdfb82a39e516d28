#include "render/post/develop.h"

#include "render/post/post_data.h"
#include "shaders/develop.h"

namespace oriel {

static_assert(uint(ToneOperator::pbr_neutral) == tone_pbr_neutral && uint(ToneOperator::aces) == tone_aces &&
              uint(ToneOperator::agx) == tone_agx && uint(ToneOperator::linear) == tone_linear);

Developed develop(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, const RenderSettings& settings,
                  const FrameOutputs& outputs, Film& film) {
    const std::uint64_t color_bytes = views.atlas_pixels() * sizeof(vec4);
    const auto sum_in = [&](gpu::SharedBuffer& buffer, bool wanted) {
        if (!wanted || film.sample_count == 1) return gpu::Buffer{};
        if (!buffer) buffer = std::make_shared<gpu::BufferResource>(graph.device(), color_bytes);
        return graph.import(buffer);
    };
    const gpu::Buffer display_sum = sum_in(film.display_sum, outputs.display);
    const gpu::Buffer linear_sum = sum_in(film.linear_sum, outputs.linear);

    Developed result;
    if (film.samples_taken + 1 == film.sample_count) {
        if (outputs.display) result.display = graph.create_buffer("display", views.atlas_pixels() * sizeof(uint));
        if (outputs.linear) result.linear = graph.create_buffer("linear", color_bytes);
    }
    const auto tone_operator = uint(settings.tonemap.tone_operator);
    const uint samples_taken = film.samples_taken;
    graph.compute("develop", shaders::develop, views.pixels(), [=, table = views.table](gpu::Pass& pass) {
        return DevelopParameters{.views = pass.read(table),
                                 .display_sum = pass.modify(display_sum),
                                 .linear_sum = pass.modify(linear_sum),
                                 .display = pass.write(result.display),
                                 .linear = pass.write(result.linear),
                                 .hdr = pass.sample(hdr),
                                 .tone_operator = tone_operator,
                                 .samples_taken = samples_taken};
    });
    return result;
}

}  // namespace oriel
