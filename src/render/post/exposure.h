// Automatic exposure of the display picture.
#pragma once

#include "proxy/settings/post_settings.h"
#include "render/core/accumulation.h"
#include "render/core/view_history.h"
#include "render/core/views.h"

namespace oriel {

class Clocks;

/// An Exposure for each view; absent if those in the views' table hold. A still has no `history`, and keeps the
/// exposure of its first sample. A real-time frame adapts the exposure of the frame before.
gpu::Buffer expose(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, const ExposureSettings& settings,
                   const Clocks& clocks, const GroupHistory& history, Accumulation& accumulation);

}  // namespace oriel
