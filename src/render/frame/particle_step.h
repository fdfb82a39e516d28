#pragma once

#include "render/frame/renderer_state.h"
#include "render/frame/view_grouping.h"

namespace oriel {

/// Brings the particles of some groups' worlds to the present. Collisions run in a graph of their own, ahead of the
/// groups' samples, so that neither more samples nor a redraw advance them again.
void step_particles(RendererState& state, const FrameRequest& request, std::span<const FrameGroup> groups,
                    FrameReport& report);

}  // namespace oriel
