#include "render/post/exposure.h"

#include <cmath>

#include "render/post/exposure_data.h"
#include "render/scene/clocks.h"
#include "shaders/adapt_exposure.h"

namespace oriel {
namespace {

/// What a frame counts for while its world's clock does not go forward.
constexpr float usual_frame_seconds = 1.0f / 60;

struct ExposureHistory {
    static constexpr HistoryRules rules{.idle_frames = 256};

    gpu::SharedBuffer exposures;  // of all the views that this one was drawn with
    uint index = 0;               // of its own
    double seconds = 0;           // on its world's clock
};

void meter_picture(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, const ExposureSettings& settings,
                   gpu::Buffer exposures, const std::vector<Adaptation>& rows, const EarlierResources& earlier = {}) {
    const gpu::Buffer adaptations = graph.upload("exposure.views", rows);
    graph.compute("exposure", {shaders::adapt_exposure, shaders::AdaptExposureConstants{.meters = settings.adapts()}},
                  gpu::Groups{{views.count(), 1, 1}}, [=, table = views.table, faces = views.faces](gpu::Pass& pass) {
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
                          .hdr = pass.sample(hdr),
                          .faces = faces};
                  });
}

gpu::Buffer settle_exposure(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr,
                            const ExposureSettings& settings, Accumulation& accumulation) {
    if (accumulation.sample_count == 1 && !accumulation.keeps_exposures) {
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
                           const ExposureSettings& settings, const Clocks& clocks, const GroupHistory& history) {
    if (!settings.adapts()) return {};
    const gpu::SharedBuffer exposures = history.memory().buffer(sizeof(Exposure) * views.count(), gpu::Memory::device);
    EarlierResources earlier;
    std::vector<Adaptation> adaptations(views.count());
    for (uint index = 0; index < views.count(); ++index) {
        const double now = clocks.seconds(WorldId(views.rows[index].world));
        history.keep(index, ExposureHistory{exposures, index, now});
        if (const auto* last = history.before<ExposureHistory>(index)) {
            adaptations[index] = {earlier.add(graph, last->exposures, sizeof(Exposure) * last->index),
                                  now > last->seconds ? float(now - last->seconds) : usual_frame_seconds};
        }
    }
    meter_picture(graph, views, hdr, settings, graph.import(exposures), adaptations, earlier);
    return graph.import(exposures);
}

}  // namespace

gpu::Buffer expose(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, const ExposureSettings& settings,
                   const Clocks& clocks, const GroupHistory& history, Accumulation& accumulation) {
    return history ? adapt_exposure(graph, views, hdr, settings, clocks, history)
                   : settle_exposure(graph, views, hdr, settings, accumulation);
}

}  // namespace oriel
