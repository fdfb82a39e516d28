#pragma once

#include "render/core/accumulation.h"

namespace oriel {

class Clocks;
struct HistoryStep;

/// Whether a frame's exposure is automatic, and shows in one of its pictures.
bool is_metered(const RenderSettings& settings, const FrameOutputs& outputs);

/// An Exposure for each view; absent if those in the views' table hold. A still keeps that of its first sample in its
/// film, and a real-time frame adapts that of its histories.
gpu::Buffer expose(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, const RenderSettings& settings,
                   const FrameOutputs& outputs, const Clocks& clocks, HistoryStep& histories,
                   Accumulation& accumulation);

}  // namespace oriel
