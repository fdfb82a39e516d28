#pragma once

#include "render/frame/renderer_state.h"

namespace oriel {

/// Traces the rays of a request into the blocks of `result`, and waits for them.
void serve_rays(RendererState& state, const FrameRequest& request, RenderedFrame& result);

}  // namespace oriel
