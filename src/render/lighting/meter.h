#pragma once

#include <functional>

#include "render/lighting/lighting.h"

namespace oriel {

/// What the lighting shader is given, less its targets.
using LightingInputs = std::function<LightingParameters(gpu::Pass&)>;

/// A buffer for the MeteredPoints of each view.
gpu::Buffer create_metered_points(gpu::Graph& graph, const ViewSet& views);
/// Corrects the exposures in the views' table by their metered points.
void meter_exposure(gpu::Graph& graph, const ViewSet& views, gpu::Buffer points, const ExposureSettings& settings);

/// Lights a few pixels of each view, and corrects the exposures in the views' table by them.
void meter_exposure(gpu::Graph& graph, const ViewSet& views, uint light_features, const LightingInputs& inputs,
                    const ExposureSettings& settings);

}  // namespace oriel
