#pragma once

#include "render/frame/renderer_state.h"
#include "render/output/block_pool.h"

namespace oriel {

/// Traces the rays of a request into blocks that it lends to `result`, and waits for them.
void serve_rays(RendererState& state, BlockPool& blocks, const FrameRequest& request, RenderedFrame& result);

}  // namespace oriel
