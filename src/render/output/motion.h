#pragma once

#include "render/visibility/visibility.h"

namespace oriel {

/// Two floats a pixel, by pixel_index: how far right and down what the pixel shows has come since the step began.
/// The `earlier_clip_from_world` of each row of `previous_views` is that view's camera then. Visibility must have been
/// drawn with ids, not as depth alone.
///
/// `for_taa` packs them as half floats, and follows them with the depth that the point had. `water` is as for
/// `draw_labels`.
gpu::Buffer draw_motion(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, gpu::Buffer previous_views,
                        const Visibility& visible, bool for_taa, gpu::Buffer water = {});

}  // namespace oriel
