#include "render/post/tone_map.h"

#include "render/core/hdr.h"
#include "shaders/gather_display.h"
#include "shaders/tone_map.h"

namespace oriel {

static_assert(uint(ToneOperator::pbr_neutral) == tone_pbr_neutral && uint(ToneOperator::aces) == tone_aces &&
              uint(ToneOperator::agx) == tone_agx && uint(ToneOperator::linear) == tone_linear);

ColorSums open_sums(gpu::Graph& graph, const ViewSet& views, OutputSet outputs, Accumulation& accumulation) {
    const std::uint64_t bytes = views.atlas_pixels() * sizeof(vec4);
    if (accumulation.averages_light) outputs = {Output::linear};
    const auto sum_in = [&](gpu::SharedBuffer& buffer, Output output) {
        if (!outputs.has(output) || accumulation.sample_count == 1) return gpu::Buffer{};
        if (!buffer || buffer->size() < bytes) buffer = std::make_shared<gpu::BufferResource>(graph.device(), bytes);
        return graph.import(buffer);
    };
    return {sum_in(accumulation.display_sum, Output::display), sum_in(accumulation.linear_sum, Output::linear)};
}

ToneMapped tone_map(gpu::Graph& graph, const ViewSet& views, const HdrInput& input, const Grading& grading,
                    const PostMaterials& materials, ToneOperator tone_operator, bool dither, OutputSet outputs,
                    Accumulation& accumulation) {
    const std::uint64_t color_bytes = views.atlas_pixels() * sizeof(vec4);
    const ColorSums sums = open_sums(graph, views, outputs, accumulation);
    ToneMapped result;
    if (accumulation.samples_taken + 1 == accumulation.sample_count) {
        if (outputs.has(Output::display))
            result.display = graph.create_buffer("display", views.atlas_pixels() * sizeof(uint));
        if (outputs.has(Output::linear)) result.linear = graph.create_buffer("linear", color_bytes);
    }
    const bool dithers = is_dithered(tone_operator, dither);
    const auto display_sums = [=](gpu::Pass& pass) {
        return DisplaySums{pass.modify(sums.display), pass.write(result.display), dithers};
    };
    const gpu::Image image = materials.any_in(GraphStage::ldr) && outputs.has(Output::display)
                                 ? graph.create_image("ldr", {VK_FORMAT_R16G16B16A16_UNORM, views.atlas})
                                 : gpu::Image{};
    const gpu::Buffer table = views.table;
    const uint steps = grading.steps | (input.bloom.sums ? step_bloom : 0) | (image ? step_to_image : 0) |
                       (input.highlights ? step_highlights : 0) | (accumulation.averages_light ? step_mean_light : 0);
    graph.compute("tone_map", {shaders::tone_map, shaders::ToneMapConstants{.steps = steps}}, views.pixels(),
                  [=](gpu::Pass& pass) {
                      return ToneMapParameters{.views = pass.read(table),
                                               .exposures = pass.read(input.exposures),
                                               .linear_sum = pass.modify(sums.linear),
                                               .linear = pass.write(result.linear),
                                               .display = image ? DisplaySums{} : display_sums(pass),
                                               .grade = grading.read(pass),
                                               .bloom = input.bloom.shape,
                                               .bloom_intensity = input.bloom.intensity,
                                               .bloom_sums = pass.sample(input.bloom.sums),
                                               .hdr = pass.sample(input.hdr),
                                               .target = pass.write(image),
                                               .tone_operator = uint(tone_operator),
                                               .largest_value = largest_value(input.hdr),
                                               .highlights = pass.sample(input.highlights)};
                  });
    if (!image) return result;

    const gpu::Image changed = materials.run(GraphStage::ldr, image);
    graph.compute("tone_map.gather", shaders::gather_display, views.pixels(), [=](gpu::Pass& pass) {
        return GatherParameters{pass.read(table), display_sums(pass), pass.sample(changed)};
    });
    return result;
}

}  // namespace oriel
