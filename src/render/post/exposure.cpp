#include "render/post/exposure.h"

#include <cmath>

#include "render/post/exposure_data.h"
#include "render/post/history_step.h"
#include "render/scene/clocks.h"
#include "shaders/adapt_exposure.h"

namespace oriel {
namespace {

/// What a frame counts for while its world's clock does not go forward.
constexpr float usual_frame_seconds = 1.0f / 60;

void meter_picture(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, const ExposureSettings& settings,
                   gpu::Buffer exposures, const std::vector<Adaptation>& rows, const EarlierResources& earlier = {}) {
    const gpu::Buffer adaptations = graph.upload("exposure.views", rows);
    graph.compute("exposure", {shaders::adapt_exposure, {settings.adapts()}}, gpu::Groups{{views.count(), 1, 1}},
                  [=, table = views.table](gpu::Pass& pass) {
                      earlier.read(pass);
                      return ExposureParameters{
                          .views = pass.read(table),
                          .adaptations = pass.read(adaptations),
                          .exposures = pass.write(exposures),
                          .ranks = vec2(settings.low_percentile, settings.high_percentile) / 100.0f,
                          .limits = {settings.min_gain, settings.max_gain},
                          .time_spans = {settings.brighten_time, settings.darken_time},
                          .target = mid_grey * std::exp2(settings.compensation),
                          .scale = settings.scale,
                          .hdr = pass.sample(hdr)};
                  });
}

gpu::Buffer settle_exposure(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr,
                            const ExposureSettings& settings, Accumulation& accumulation) {
    if (accumulation.sample_count == 1) {
        const gpu::Buffer exposures = graph.create_buffer("exposures", sizeof(Exposure) * views.count());
        meter_picture(graph, views, hdr, settings, exposures, std::vector<Adaptation>(views.count()));
        return exposures;
    }
    if (!accumulation.exposures) {
        accumulation.exposures =
            std::make_shared<gpu::BufferResource>(graph.device(), sizeof(Exposure) * views.count());
        meter_picture(graph, views, hdr, settings, graph.import(accumulation.exposures),
                      std::vector<Adaptation>(views.count()));
    }
    return graph.import(accumulation.exposures);
}

gpu::Buffer adapt_exposure(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr,
                           const ExposureSettings& settings, const Clocks& clocks, HistoryStep& step) {
    if (!settings.adapts()) return {};
    const gpu::SharedBuffer exposures = step.memory->buffer(sizeof(Exposure) * views.count(), gpu::Memory::device);
    EarlierResources earlier;
    std::vector<Adaptation> adaptations(views.count());
    for (uint index = 0; index < views.count(); ++index) {
        const double now = clocks.seconds(WorldId(views.rows[index].world));
        step.after[index].exposure = {exposures, index, now};
        if (const std::optional<ExposureHistory>& last = step.before[index]->exposure) {
            adaptations[index] = {earlier.add(graph, last->exposures, sizeof(Exposure) * last->index),
                                  now > last->seconds ? float(now - last->seconds) : usual_frame_seconds};
        }
    }
    meter_picture(graph, views, hdr, settings, graph.import(exposures), adaptations, earlier);
    return graph.import(exposures);
}

}  // namespace

bool is_metered(const RenderSettings& settings, const FrameOutputs& outputs) {
    // These work in exposed light, and change the linear picture.
    const bool reads_exposure = settings.bloom.enabled || !settings.post.materials.empty() ||
                                settings.antialiasing.mode == AntialiasingMode::taa;
    return settings.exposure.automatic && (outputs.display || reads_exposure);
}

gpu::Buffer expose(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, const RenderSettings& settings,
                   const FrameOutputs& outputs, const Clocks& clocks, HistoryStep& histories,
                   Accumulation& accumulation) {
    if (!is_metered(settings, outputs)) return {};
    return histories ? adapt_exposure(graph, views, hdr, settings.exposure, clocks, histories)
                     : settle_exposure(graph, views, hdr, settings.exposure, accumulation);
}

}  // namespace oriel
