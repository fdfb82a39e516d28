#pragma once

#include "gpu/device_info.h"
#include "render/frame/view_grouping.h"

namespace oriel {

/// How many of a group's views to draw together, so that the parts are about equal and fit the working memory.
std::size_t views_at_once(const FrameGroup& group, const FrameRequest& request, const GpuScene& scene,
                          const gpu::DeviceInfo& device);

/// How many paths to trace together. The pictures do not depend on it.
uint paths_at_once(const FrameRequest& request, uint samples, const gpu::DeviceInfo& device);

}  // namespace oriel
