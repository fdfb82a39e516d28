// Between the types of oriel/vulkan.h and the inner ones.
#pragma once

#include <oriel/vulkan.h>

#include "render/host/host_frame.h"

namespace oriel::inline v1 {

DeviceInfo to_public(const gpu::DeviceInfo& info);
VulkanDevice to_public(gpu::Device& device);

// Both throw if the host's description cannot be right.
gpu::HostDevice make_host_device(const VulkanDevice& device);
HostFrame make_host_frame(const VulkanFrame& frame, std::span<const View> views);

}  // namespace oriel::inline v1
