#include "render/lighting/meter.h"

#include <cmath>

#include "render/post/exposure.h"
#include "shaders/meter.h"
#include "shaders/meter_points.h"

namespace oriel {

void meter_exposure(gpu::Graph& graph, const ViewSet& views, const gpu::Constants& constants,
                    const LightingInputs& inputs, const RenderSettings& settings, const FrameOutputs& outputs) {
    if (!is_metered(settings, outputs)) return;
    const gpu::Buffer points =
        graph.create_buffer("metered points", sizeof(MeteredPoint) * metered_points * views.count());
    graph.compute("meter.points", {shaders::meter_points, constants}, gpu::Threads{{metered_points, 1, views.count()}},
                  [=](gpu::Pass& pass) {
                      LightingParameters parameters = inputs(pass);
                      parameters.points = pass.write(points);
                      return parameters;
                  });
    const float largest_exposure = std::exp2(settings.exposure.max_gain) * settings.exposure.scale;
    graph.compute("meter", {shaders::meter, {settings.exposure.adapts()}}, gpu::Groups{{views.count(), 1, 1}},
                  [=, table = views.table](gpu::Pass& pass) {
                      return MeterParameters{.views = pass.modify(table),
                                             .points = pass.read(points),
                                             .largest_exposure = largest_exposure};
                  });
}

}  // namespace oriel
