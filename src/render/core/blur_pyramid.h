#pragma once

#include "render/core/blur_pyramid_data.h"
#include "render/core/views.h"

namespace oriel {

/// Each view's picture at ever half the size, for blur_pyramid.glsl. The default is none.
struct BlurPyramid {
    gpu::Image sharp;
    gpu::Image blurred;

    BlurPyramidImages sample(gpu::Pass& pass) const { return {pass.sample(sharp), pass.sample(blurred)}; }
};

/// `hdr` is its finest level, and must stay as it is while the pyramid is read.
BlurPyramid build_blur_pyramid(gpu::Graph& graph, const std::string& name, const ViewSet& views, const gpu::Image& hdr);

}  // namespace oriel
