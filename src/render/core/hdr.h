// What the passes that write the HDR image share.
#pragma once

#include "gpu/graph.h"

namespace oriel {

/// The most that a channel of an HDR image may hold. Full floats stop short of their limit, so that the samples of a
/// still can be summed.
inline float largest_value(const gpu::Image& hdr) {
    return hdr.description.format == VK_FORMAT_R32G32B32A32_SFLOAT ? 1e30f : 65504;
}

}  // namespace oriel
