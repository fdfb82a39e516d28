#include "render/post/tone_map.h"

#include "render/core/hdr.h"
#include "shaders/gather_display.h"
#include "shaders/tone_map.h"

namespace oriel {

static_assert(uint(ToneOperator::pbr_neutral) == tone_pbr_neutral && uint(ToneOperator::aces) == tone_aces &&
              uint(ToneOperator::agx) == tone_agx && uint(ToneOperator::linear) == tone_linear);

ToneMapped tone_map(gpu::Graph& graph, const ViewSet& views, const HdrInput& input, const Grading& grading,
                    const PostMaterials& materials, ToneOperator tone_operator, bool dither, OutputSet outputs,
                    Accumulation& accumulation) {
    const std::uint64_t color_bytes = views.atlas_pixels() * sizeof(vec4);
    const auto sum_in = [&](gpu::SharedBuffer& buffer, bool wanted) {
        if (!wanted || accumulation.sample_count == 1) return gpu::Buffer{};
        if (!buffer) buffer = std::make_shared<gpu::BufferResource>(graph.device(), color_bytes);
        return graph.import(buffer);
    };
    const gpu::Buffer display_sum = sum_in(accumulation.display_sum, outputs.has(Output::display));
    const gpu::Buffer linear_sum = sum_in(accumulation.linear_sum, outputs.has(Output::linear));

    ToneMapped result;
    if (accumulation.samples_taken + 1 == accumulation.sample_count) {
        if (outputs.has(Output::display))
            result.display = graph.create_buffer("display", views.atlas_pixels() * sizeof(uint));
        if (outputs.has(Output::linear)) result.linear = graph.create_buffer("linear", color_bytes);
    }
    // The linear operator is for measuring, and so is only rounded.
    const bool dithers = dither && tone_operator != ToneOperator::linear;
    const uint samples_taken = accumulation.samples_taken;
    const auto display_sums = [=](gpu::Pass& pass) {
        return DisplaySums{pass.modify(display_sum), pass.write(result.display), samples_taken, dithers};
    };
    const gpu::Image image = materials.any_in(GraphStage::ldr) && outputs.has(Output::display)
                                 ? graph.create_image("ldr", {VK_FORMAT_R16G16B16A16_UNORM, views.atlas})
                                 : gpu::Image{};
    const gpu::Buffer table = views.table;
    const uint steps = grading.steps | (input.bloom.sums ? step_bloom : 0) | (image ? step_to_image : 0) |
                       (input.highlights ? step_highlights : 0);
    graph.compute("tone_map", {shaders::tone_map, shaders::ToneMapConstants{.steps = steps}}, views.pixels(),
                  [=](gpu::Pass& pass) {
                      return ToneMapParameters{
                          .views = pass.read(table),
                          .exposures = pass.read(input.exposures),
                          .linear_sum = pass.modify(linear_sum),
                          .linear = pass.write(result.linear),
                          .display = image ? DisplaySums{.samples_taken = samples_taken} : display_sums(pass),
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
