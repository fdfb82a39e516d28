#pragma once

#include <vulkan/vulkan.h>

#include <string_view>

namespace oriel::gpu {

/// Throws unless a Vulkan call succeeded. `action` completes "could not ...".
void check(VkResult result, std::string_view action);

}  // namespace oriel::gpu
