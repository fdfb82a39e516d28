// The passes that draw one sample of a group of views which `fuses`.
#pragma once

#include "render/frame/frame.h"
#include "render/output/dense_arrays.h"

namespace oriel {

/// As `declare_frame`. The outputs that are `in_place` may go to the arrays, and are then absent from the result.
FramePictures declare_fused_frame(gpu::Graph& graph, Queues& queues, const Frame& frame, const FrameState& state,
                                  const DenseArrays& arrays, OutputSet in_place);

}  // namespace oriel
