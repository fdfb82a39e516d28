#pragma once

#include <array>

#include "gpu/device_info.h"
#include "gpu/instance.h"

namespace oriel::gpu {

/// The push constants that every Vulkan device has. Larger parameters go through the ParameterBuffer.
constexpr std::uint32_t push_constant_bytes = 128;

/// A physical device and what Oriel knows of it.
struct Adapter {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    DeviceInfo info;
    VkPhysicalDeviceProperties properties{};
    std::uint32_t queue_family = 0;
    std::uint32_t subgroup_size = 0;             // the one that subgroup kernels are compiled for
    bool has_one_subgroup_size = false;          // if true, a pipeline need not ask for the size, and may be unable to
    std::array<std::uint32_t, 3> heap_limits{};  // sampled images, storage images and samplers
};

/// Vulkan's feature structs, chained.
struct Features {
    VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
    VkPhysicalDeviceFeatures2 v10{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v12};

    Features() = default;
    Features(const Features&) = delete;
    Features& operator=(const Features&) = delete;

    /// The names and flags of those that Oriel needs.
    std::vector<std::pair<const char*, VkBool32*>> needed();
};

bool offers(const Adapter& adapter, std::span<const char* const> extensions);

Adapter describe_adapter(VkPhysicalDevice handle, std::uint32_t index = 0);
std::vector<Adapter> find_adapters(const Instance& instance);

/// A device of the host's, to be used through a queue of this family. Throws if it is unusable.
Adapter adopt_adapter(VkPhysicalDevice handle, std::uint32_t queue_family);

/// The adapter that `choice` names (see DeviceOptions). Throws if there is none, or it is unusable.
const Adapter& choose_adapter(const std::vector<Adapter>& adapters, const std::string& choice);

}  // namespace oriel::gpu
