#pragma once

#include <functional>

#include "render/lighting/lighting.h"

namespace oriel {

/// A buffer for the MeteredPoints of each view.
gpu::Buffer create_metered_points(gpu::Graph& graph, const ViewSet& views);
/// Corrects the exposures in the views' table by their metered points.
void meter_exposure(gpu::Graph& graph, const ViewSet& views, gpu::Buffer points, const ExposureSettings& settings);

/// Lights a few pixels of each view with `kernel`, and corrects the exposures in the views' table by them. `inputs`
/// returns that kernel's parameters, less their `points`.
template <class Inputs>
void meter_exposure(gpu::Graph& graph, const ViewSet& views, const gpu::Kernel& kernel, const Inputs& inputs,
                    const ExposureSettings& settings) {
    const gpu::Buffer points = create_metered_points(graph, views);
    graph.compute("meter.points", kernel, gpu::Threads{{metered_points, 1, views.count()}}, [=](gpu::Pass& pass) {
        auto parameters = inputs(pass);
        parameters.points = pass.write(points);
        return parameters;
    });
    meter_exposure(graph, views, points, settings);
}

}  // namespace oriel
