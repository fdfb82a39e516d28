#pragma once

#include "render/gbuffer/shade.h"

namespace oriel {

/// Stands in for the lit picture, and is meant to be shown with no exposure or tone curve.
gpu::Image draw_debug_view(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                           const Visibility& visible, const GBuffer& surface, const gpu::Image& occlusion,
                           const RenderSettings& settings);

}  // namespace oriel
