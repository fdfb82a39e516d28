// From what a frame has drawn to the pictures that were asked for: through a distorting lens, and from ids to classes.
#pragma once

#include "render/frame/frame.h"
#include "render/output/output_data.h"

namespace oriel {

struct FinishedPictures {
    std::vector<PictureLayout> layouts;  // for each view
    uvec2 largest{0};
    PerOutput<gpu::Buffer> buffers;  // absent if not wanted

    gpu::Threads pixels() const { return {uvec3(largest, layouts.size())}; }
};

FinishedPictures finish_pictures(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views,
                                 const ViewGroup& group, const FramePictures& drawn, const FrameOutputs& wanted);

}  // namespace oriel
