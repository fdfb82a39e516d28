#include "render/lighting/meter.h"

#include <cmath>

#include "proxy/settings/post_settings.h"
#include "shaders/meter.h"

namespace oriel {

gpu::Buffer create_metered_points(gpu::Graph& graph, const ViewSet& views) {
    return graph.create_buffer("metered points", sizeof(MeteredPoint) * metered_points * views.count());
}

void meter_exposure(gpu::Graph& graph, const ViewSet& views, gpu::Buffer points, const ExposureSettings& settings) {
    const float largest_exposure = std::exp2(settings.max_gain) * settings.scale;
    graph.compute("meter", {shaders::meter, shaders::MeterConstants{.only_ranges = settings.adapts()}},
                  gpu::Groups{{views.count(), 1, 1}}, [=, table = views.table, faces = views.faces](gpu::Pass& pass) {
                      return MeterParameters{.views = pass.modify(table),
                                             .points = pass.read(points),
                                             .largest_exposure = largest_exposure,
                                             .faces = faces};
                  });
}

}  // namespace oriel
