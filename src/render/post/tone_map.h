#pragma once

#include "proxy/output_set.h"
#include "render/core/accumulation.h"
#include "render/post/bloom.h"
#include "render/post/grade.h"
#include "render/post/post_materials.h"

namespace oriel {

/// One sample of a picture, before it is exposed.
struct HdrInput {
    gpu::Image hdr;
    gpu::Buffer exposures;  // may be absent
    Bloom bloom;
    /// Only for a picture whose samples were averaged before the tone curve. A texel holds the light that only a part
    /// of its pixel has, and as its alpha, that part's share. Each part takes the curve alone, so bright edges are
    /// smooth.
    gpu::Image highlights;
};

/// Per-pixel buffers, by pixel_index, as Pictures describes them. They exist only with a picture's last sample.
struct ToneMapped {
    gpu::Buffer display;
    gpu::Buffer linear;
};

/// Where a picture's samples are summed. Both are absent if it has only one.
struct ColorSums {
    gpu::Buffer display;
    gpu::Buffer linear;
};

ColorSums open_sums(gpu::Graph& graph, const ViewSet& views, OutputSet outputs, Accumulation& accumulation);

/// The linear operator is for measuring, and so is only rounded.
inline bool is_dithered(ToneOperator tone_operator, bool dither) {
    return dither && tone_operator != ToneOperator::linear;
}

/// Adds a sample to the accumulation, for the colour pictures among `outputs`. It runs the LDR materials.
ToneMapped tone_map(gpu::Graph& graph, const ViewSet& views, const HdrInput& input, const Grading& grading,
                    const PostMaterials& materials, ToneOperator tone_operator, bool dither, OutputSet outputs,
                    Accumulation& accumulation);

}  // namespace oriel
