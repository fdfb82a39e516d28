#include "gpu/adapter.h"

#include <fmt/ranges.h>
#include <strings.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <span>
#include <tuple>

#include "base/error.h"
#include "gpu/visible_devices.h"

namespace oriel::gpu {
namespace {

/// The process that started NVIDIA's driver, or 0. That driver does not work in a child that is forked afterwards.
std::atomic<pid_t> nvidia_process = 0;

bool lost_nvidia_to_fork() {
    const pid_t process = nvidia_process;
    return process != 0 && process != getpid();
}

std::uint64_t local_memory_bytes(VkPhysicalDevice handle) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(handle, &memory);
    std::uint64_t bytes = 0;
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
        if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) bytes = std::max(bytes, heap.size);
    }
    return bytes;
}

std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice handle) {
    std::uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, families.data());
    return families;
}

bool is_usable(const VkQueueFamilyProperties& family) {
    constexpr VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    return (family.queueFlags & both) == both && family.timestampValidBits > 0;
}

void check_usable(const Adapter& adapter) {
    if (adapter.info.missing.empty()) return;
    fail("{} lacks {}; update its driver or choose another device", adapter.info.name,
         fmt::join(adapter.info.missing, ", "));
}

void find_queue(Adapter& adapter) {
    const std::vector<VkQueueFamilyProperties> families = queue_families(adapter.handle);
    const auto family = std::ranges::find_if(families, is_usable);
    if (family == families.end()) adapter.info.missing.emplace_back("a graphics and compute queue with timestamps");
    adapter.queue_family = std::uint32_t(family - families.begin());
}

bool matches(const DeviceInfo& info, const std::string& choice) {
    const auto is = [&](const std::string& word) { return strcasecmp(choice.c_str(), word.c_str()) == 0; };
    // nvidia-smi prints a UUID after "GPU-".
    if (is(std::to_string(info.index)) || is(info.uuid) || is("GPU-" + info.uuid)) return true;
    return info.hidden_by.empty() && (is("auto") || is(info.is_cpu ? "cpu" : "gpu"));
}

std::uint64_t pci_address(const Adapter& adapter) {
    if (!offers(adapter, std::array{VK_EXT_PCI_BUS_INFO_EXTENSION_NAME})) return 0;
    VkPhysicalDevicePCIBusInfoPropertiesEXT bus{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &bus};
    vkGetPhysicalDeviceProperties2(adapter.handle, &all);
    return std::uint64_t{bus.pciDomain} << 48 | std::uint64_t{bus.pciBus} << 32 | bus.pciDevice << 16 | bus.pciFunction;
}

/// Larger is better. Of two lavapipes, the newer wins.
auto merit(const Adapter& adapter) {
    return std::tuple(adapter.info.missing.empty(), !adapter.info.is_cpu,
                      adapter.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                      ~adapter.info.visible_place, adapter.info.is_cpu ? adapter.properties.driverVersion : 0);
}

/// The adapter that "cuda" or "cuda:N" names.
const Adapter& cuda_adapter(const std::vector<Adapter>& adapters, const std::string& choice) {
    const std::optional<std::vector<std::string>> uuids = cuda_uuids();
    if (!uuids) fail("no device matches '{}', since this machine has no CUDA driver (libcuda.so.1)", choice);
    if (!cuda_failure().empty()) fail("no device matches '{}', since {}", choice, cuda_failure());
    for (std::size_t ordinal = 0; ordinal < uuids->size(); ++ordinal) {
        if (strcasecmp(choice.c_str(), fmt::format("cuda:{}", ordinal).c_str()) != 0 && choice.size() > 4) continue;
        const auto found =
            std::ranges::find(adapters, (*uuids)[ordinal], [](const Adapter& adapter) { return adapter.info.uuid; });
        if (found == adapters.end())
            fail("CUDA sees the device '{}', but Vulkan does not; `oriel doctor` says why", choice);
        check_usable(*found);
        return *found;
    }
    fail("no device matches '{}': CUDA sees {}; check CUDA_VISIBLE_DEVICES", choice, uuids->size());
}

}  // namespace

bool offers(const Adapter& adapter, std::span<const char* const> extensions) {
    std::uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(adapter.handle, nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> offered(count);
    vkEnumerateDeviceExtensionProperties(adapter.handle, nullptr, &count, offered.data());
    return std::ranges::all_of(extensions, [&](std::string_view name) {
        return std::ranges::any_of(offered,
                                   [&](const VkExtensionProperties& one) { return name == one.extensionName; });
    });
}

std::string uuid_text(std::span<const std::uint8_t, VK_UUID_SIZE> bytes) {
    const auto part = [&](size_t first, size_t count) { return fmt::join(bytes.subspan(first, count), ""); };
    return fmt::format("{:02x}-{:02x}-{:02x}-{:02x}-{:02x}", part(0, 4), part(4, 2), part(6, 2), part(8, 2),
                       part(10, 6));
}

std::vector<std::pair<const char*, VkBool32*>> Features::needed() {
#define FEATURE(group, name) \
    {                        \
        #name, &(group).name \
    }
    return {
        FEATURE(v10.features, fragmentStoresAndAtomics),
        FEATURE(v10.features, samplerAnisotropy),
        FEATURE(v10.features, shaderInt64),
        FEATURE(v10.features, shaderSampledImageArrayDynamicIndexing),
        FEATURE(v10.features, shaderStorageImageArrayDynamicIndexing),
        FEATURE(v10.features, shaderStorageImageExtendedFormats),
        FEATURE(v10.features, shaderStorageImageWriteWithoutFormat),
        FEATURE(v12, bufferDeviceAddress),
        FEATURE(v12, descriptorBindingPartiallyBound),
        FEATURE(v12, descriptorBindingSampledImageUpdateAfterBind),
        FEATURE(v12, descriptorBindingStorageImageUpdateAfterBind),
        FEATURE(v12, descriptorBindingUpdateUnusedWhilePending),
        FEATURE(v12, runtimeDescriptorArray),
        FEATURE(v12, scalarBlockLayout),
        FEATURE(v12, shaderBufferInt64Atomics),
        FEATURE(v12, shaderSampledImageArrayNonUniformIndexing),
        FEATURE(v12, timelineSemaphore),
        FEATURE(v13, computeFullSubgroups),
        FEATURE(v13, dynamicRendering),
        FEATURE(v13, maintenance4),
        FEATURE(v13, subgroupSizeControl),
        FEATURE(v13, synchronization2),
    };
#undef FEATURE
}

Adapter describe_adapter(VkPhysicalDevice handle, std::uint32_t index) {
    Adapter adapter{.handle = handle};
    vkGetPhysicalDeviceProperties(handle, &adapter.properties);
    DeviceInfo& info = adapter.info;
    info = {.index = index,
            .name = adapter.properties.deviceName,
            .vendor_id = adapter.properties.vendorID,
            .is_cpu = adapter.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
            .memory_bytes = local_memory_bytes(handle)};
    if (adapter.properties.apiVersion < VK_API_VERSION_1_3) {
        info.missing.emplace_back("Vulkan 1.3");
        return adapter;
    }

    VkPhysicalDeviceVulkan13Properties v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): Vulkan fills it in.
    VkPhysicalDeviceVulkan12Properties v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
                                           .pNext = &v13};
    VkPhysicalDeviceVulkan11Properties v11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
                                           .pNext = &v12};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &v11};
    vkGetPhysicalDeviceProperties2(handle, &all);
    info.uuid = uuid_text(v11.deviceUUID);
    info.pci_address = pci_address(adapter);
    info.driver = fmt::format("{} {}", v12.driverName, v12.driverInfo);
    adapter.subgroup_size = std::clamp(32u, v13.minSubgroupSize, v13.maxSubgroupSize);
    adapter.has_one_subgroup_size = v13.minSubgroupSize == v13.maxSubgroupSize;
    adapter.heap_limits = {
        std::min(v12.maxPerStageDescriptorUpdateAfterBindSampledImages,
                 v12.maxDescriptorSetUpdateAfterBindSampledImages),
        std::min(v12.maxPerStageDescriptorUpdateAfterBindStorageImages,
                 v12.maxDescriptorSetUpdateAfterBindStorageImages),
        std::min(v12.maxPerStageDescriptorUpdateAfterBindSamplers, v12.maxDescriptorSetUpdateAfterBindSamplers)};

    Features features;
    vkGetPhysicalDeviceFeatures2(handle, &features.v10);
    for (const auto& [name, present] : features.needed()) {
        if (!*present) info.missing.emplace_back(name);
    }
    constexpr VkSubgroupFeatureFlags operations = VK_SUBGROUP_FEATURE_VOTE_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
                                                  VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
    const bool has_known_size =
        adapter.has_one_subgroup_size || (v13.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0;
    if ((v11.subgroupSupportedOperations & operations) != operations || adapter.subgroup_size < 4 ||
        adapter.subgroup_size > 64 || !has_known_size) {
        info.missing.emplace_back("subgroups of 4 to 64 with vote, ballot, arithmetic and shuffle");
    }
    find_queue(adapter);
    return adapter;
}

Adapter adopt_adapter(VkPhysicalDevice handle, std::uint32_t queue_family) {
    Adapter adapter = describe_adapter(handle);
    check_usable(adapter);
    const std::vector<VkQueueFamilyProperties> families = queue_families(handle);
    if (queue_family >= families.size() || !is_usable(families[queue_family])) {
        fail("queue family {} of {} lacks graphics, compute or timestamps; use family {}", queue_family,
             adapter.info.name, adapter.queue_family);
    }
    adapter.queue_family = queue_family;
    return adapter;
}

std::vector<Adapter> find_adapters(const Instance& instance) {
    std::vector<Adapter> adapters;
    for (VkPhysicalDevice handle : instance.physical_devices()) {
        adapters.push_back(describe_adapter(handle, std::uint32_t(adapters.size())));
    }
    std::vector<DeviceInfo*> devices;
    devices.reserve(adapters.size());
    for (Adapter& adapter : adapters) {
        devices.push_back(&adapter.info);
        if (adapter.info.vendor_id == nvidia_vendor_id && !lost_nvidia_to_fork()) nvidia_process = getpid();
    }
    apply_visibility(devices, [](const char* name) { return std::getenv(name); });
    return adapters;
}

const Adapter& choose_adapter(const std::vector<Adapter>& adapters, const std::string& choice) {
    const auto is_named_cpu = [&](const Adapter& adapter) {
        return adapter.info.is_cpu && matches(adapter.info, choice) && strcasecmp(choice.c_str(), "auto") != 0;
    };
    if (lost_nvidia_to_fork() && std::ranges::none_of(adapters, is_named_cpu)) {
        fail(
            "NVIDIA's driver does not work after a fork from a process that had used it; start this one with "
            "\"spawn\", or fork before the first renderer");
    }
    if (strncasecmp(choice.c_str(), "cuda", 4) == 0) return cuda_adapter(adapters, choice);
    const Adapter* best = nullptr;
    std::vector<std::string> names;
    for (const Adapter& adapter : adapters) {
        names.push_back(fmt::format("{}: {}", adapter.info.index, adapter.info.name));
        if (!adapter.info.hidden_by.empty()) names.back() += fmt::format(", which {} hides", adapter.info.hidden_by);
        if (matches(adapter.info, choice) && (best == nullptr || merit(adapter) > merit(*best))) best = &adapter;
    }
    if (adapters.empty()) fail("no Vulkan device was found; `oriel doctor` says what is missing");
    if (best == nullptr) {
        fail("no device matches '{}' (found {}); `oriel doctor` says what is missing", choice, fmt::join(names, ", "));
    }
    check_usable(*best);
    return *best;
}

std::vector<DeviceInfo> list_devices() {
    const Instance instance(false);
    std::vector<DeviceInfo> devices;
    for (const Adapter& adapter : find_adapters(instance)) devices.push_back(adapter.info);
    return devices;
}

}  // namespace oriel::gpu
