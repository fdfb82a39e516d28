#pragma once

#include "render/core/views.h"

namespace oriel {

/// For each view, the farthest depth over squares of 1, 2, 4... pixels. It lasts from one frame to the next.
struct Pyramid {
    gpu::Buffer texels;
    gpu::Buffer levels;       // see CullParameters
    gpu::Buffer groups_done;  // zeros, for the pass that builds it
    uint view_count = 0;      // see view_without_pyramid
};

std::uint64_t pyramid_bytes(uvec2 view_size);

/// Uses `storage` if it is set, as the pyramid of views of the same sizes; else sets it, to one that hides nothing.
Pyramid open_pyramid(gpu::Graph& graph, const ViewSet& views, gpu::SharedBuffer& storage);

void build_pyramid(gpu::Graph& graph, const std::string& name, const ViewSet& views, gpu::Buffer depths,
                   uint words_per_pixel, const Pyramid& pyramid);

}  // namespace oriel
