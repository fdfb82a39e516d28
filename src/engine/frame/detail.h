// How finely each view of a frame is drawn.
#pragma once

#include <oriel/statistics.h>

#include "engine/frame/frame_order.h"

namespace oriel::inline v1 {

/// Gives each view of a still its own cut of the terrain. If the still has labels or rays, and its settings leave the
/// error open, it follows the source triangles of meshes wherever it sees few enough. Returns what was chosen for a
/// still. `outputs` holds those that are returned or read by a pass.
std::vector<ViewStatistics> choose_detail(FrameOrder& order, std::span<const View> views, OutputSet outputs);

}  // namespace oriel::inline v1
