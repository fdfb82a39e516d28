#pragma once

#include "render/frame/renderer_state.h"
#include "render/frame/view_grouping.h"

namespace oriel {

/// Draws all the sample passes of a still's group, again and again until no queue overflows. `on_progress` is told the
/// share that has been begun.
void draw_still_group(RendererState& state, const FrameRequest& request, const FrameGroup& group, RenderedFrame& result,
                      const std::function<void(double)>& on_progress);

/// What a mirror or a monitor shows in a still must not depend on earlier views.
void clear_captures(RendererState& state, const ViewExtras& view);

}  // namespace oriel
