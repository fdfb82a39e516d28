// What the passes that write the HDR image share.
#pragma once

#include "gpu/graph.h"

namespace oriel {

inline VkFormat hdr_format(bool keeps_full_floats) {
    return keeps_full_floats ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R16G16B16A16_SFLOAT;
}

/// The most that a channel of an HDR image may hold. Full floats stop short of their limit, so that the samples of a
/// still can be summed.
inline float largest_value(VkFormat format) {
    return format == VK_FORMAT_R32G32B32A32_SFLOAT ? 1e30f : 65504;
}
inline float largest_value(const gpu::Image& hdr) {
    return largest_value(hdr.description.format);
}

}  // namespace oriel
