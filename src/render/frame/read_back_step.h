// A step of some replicas whose passes must know the cameras and the lights on the host, as those of path tracing, the
// sky and shadow maps do. It reads both back, and then draws an ordinary batch. The instances stay on the device.
#pragma once

#include "render/frame/replicas.h"

namespace oriel {

/// Draws a batch, and waits for it.
using DrawBatch = std::function<FrameReport(const FrameRequest&)>;

/// True if the replicas of a step cannot be drawn by a RecordedStep.
bool needs_read_back(RendererState& renderer, const StepRequest& request);

/// `blocks` has the arrays of each group.
FrameReport draw_read_back(RendererState& renderer, Replicas& replicas, const StepRequest& request,
                           std::span<const BatchBlocks> blocks, const DrawBatch& draw);

}  // namespace oriel
