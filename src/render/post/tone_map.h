#pragma once

#include "render/core/accumulation.h"
#include "render/post/bloom.h"
#include "render/post/grade.h"
#include "render/post/post_materials.h"

namespace oriel {

/// One sample of a picture, as it comes to be exposed.
struct HdrInput {
    gpu::Image hdr;
    gpu::Buffer exposures;  // may be absent
    Bloom bloom;
};

/// Adds a sample to the film, for the colour pictures among `outputs`. It runs the LDR materials.
ToneMapped tone_map(gpu::Graph& graph, const ViewSet& views, const HdrInput& input, const Grading& grading,
                    const PostMaterials& materials, const RenderSettings& settings, const FrameOutputs& outputs,
                    Accumulation& accumulation);

}  // namespace oriel
