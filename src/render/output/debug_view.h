#pragma once

#include "proxy/settings/debug_settings.h"
#include "render/gbuffer/shade.h"

namespace oriel {

/// Stands in for the lit picture, and is meant to be shown with no exposure or tone curve.
gpu::Image draw_debug_view(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                           const Visibility& visible, const GBuffer& surface, const gpu::Image& occlusion,
                           DebugView shown, bool shows_background);

}  // namespace oriel
