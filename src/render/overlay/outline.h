#pragma once

#include "proxy/settings/effect_settings.h"
#include "render/core/view_group.h"
#include "render/visibility/visibility.h"

namespace oriel {

bool has_outline(const ViewGroup& group, const OverlaySettings& settings);

/// Around each view's selection. `hits` are those of the selected overlays, and may be absent.
void draw_outline(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const ViewGroup& group,
                  const OverlaySettings& settings, const Visibility& visible, gpu::Buffer hits, gpu::Buffer display);

}  // namespace oriel
