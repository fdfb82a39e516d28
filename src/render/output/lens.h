// From the outputs as they were drawn to those that the views ask for, through a distorting lens if they have one.
#pragma once

#include "proxy/output_set.h"
#include "render/core/view_group.h"
#include "render/output/output_data.h"
#include "render/visibility/visibility.h"

namespace oriel {

/// The outputs of a group of views, ready to be read back.
struct OutputBuffers {
    std::vector<uint> places;            // of each picture among the results
    std::vector<PictureLayout> layouts;  // for each picture
    uvec2 largest{0};
    PerOutput<gpu::Buffer> buffers;  // absent if not wanted

    gpu::Threads pixels() const { return {uvec3(largest, layouts.size())}; }
};

/// What a lens finds its labels in.
struct LensSources {
    Visibility visible;
    gpu::Buffer water;           // as for `draw_label`
    gpu::Buffer previous_views;  // as for `draw_motion`; only if motion is wanted
};

/// `drawn` holds per-pixel buffers, by pixel_index.
OutputBuffers apply_lenses(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const ViewGroup& group,
                           const LensSources& seen, PerOutput<gpu::Buffer> drawn, OutputSet wanted);

}  // namespace oriel
