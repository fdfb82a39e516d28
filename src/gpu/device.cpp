#include "gpu/device.h"

#include <algorithm>
#include <chrono>

#include "base/error.h"
#include "base/process.h"
#include "gpu/compiler.h"
#include "gpu/heap.h"
#include "gpu/markers.h"
#include "gpu/parameter_buffer.h"
#include "gpu/pipelines.h"
#include "gpu/vma.h"

namespace oriel::gpu {
namespace {

constexpr std::chrono::nanoseconds gpu_timeout = std::chrono::minutes(1);
constexpr std::chrono::nanoseconds cpu_timeout = std::chrono::minutes(30);
constexpr VkDeviceSize memory_block_bytes = 32 << 20;  // the allocator's own 256 MiB would dwarf a small scene

constexpr std::array export_extensions = {VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME,
                                          VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME};

constexpr std::array import_extensions = {VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME};

VkDevice create_device(const Adapter& adapter, bool exports, bool imports) {
    std::vector<const char*> extensions;
    if (exports) extensions.assign(export_extensions.begin(), export_extensions.end());
    if (imports) extensions.push_back(import_extensions[0]);
    Features features;
    for (const auto& [name, flag] : features.needed()) *flag = VK_TRUE;
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = adapter.queue_family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo create{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .pNext = &features.v10,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue,
                                    .enabledExtensionCount = std::uint32_t(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(adapter.handle, &create, nullptr, &device), "open " + adapter.info.name);
    return device;
}

/// A format that lists these features may be used even if textureCompressionBC is off, as on a host's device.
bool supports_bc7(const Adapter& adapter) {
    constexpr VkFormatFeatureFlags needed = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT |
                                            VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT |
                                            VK_FORMAT_FEATURE_TRANSFER_SRC_BIT | VK_FORMAT_FEATURE_TRANSFER_DST_BIT;
    return std::ranges::all_of(std::array{VK_FORMAT_BC7_UNORM_BLOCK, VK_FORMAT_BC7_SRGB_BLOCK}, [&](VkFormat format) {
        VkFormatProperties properties;
        vkGetPhysicalDeviceFormatProperties(adapter.handle, format, &properties);
        return (properties.optimalTilingFeatures & needed) == needed;
    });
}

}  // namespace

Device::Device(const DeviceOptions& options)
    : instance_(options.validation),
      adapter_(choose_adapter(find_adapters(instance_), options.choice)),
      exports_(!adapter_.info.is_cpu && offers(adapter_, export_extensions)),
      imports_(offers(adapter_, import_extensions)),
      device_(create_device(adapter_, exports_, imports_)) {
    try {
        VkQueue queue = VK_NULL_HANDLE;
        vkGetDeviceQueue(device_, adapter_.queue_family, 0, &queue);
        markers = standard_markers(instance_.handle());
        create(options, queue, nullptr);
    } catch (...) {
        destroy();
        throw;
    }
}

Device::Device(const HostDevice& host, const DeviceOptions& options)
    : markers(standard_markers(host.debug_utils ? host.instance : VK_NULL_HANDLE)),
      instance_(host.instance),
      adapter_(adopt_adapter(host.physical_device, host.queue_family)),
      device_(host.device),
      borrowed_(true),
      debug_utils_(host.debug_utils) {
    try {
        create(options, host.queue, host.queue_mutex);
    } catch (...) {
        destroy();
        throw;
    }
}

Device::~Device() {
    destroy();
}

void Device::create(const DeviceOptions& options, VkQueue queue, std::shared_ptr<std::mutex> queue_mutex) {
    samples_bc7 = supports_bc7(adapter_);
    const VmaAllocatorCreateInfo allocator{.flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
                                           .physicalDevice = adapter_.handle,
                                           .device = device_,
                                           .preferredLargeHeapBlockSize = memory_block_bytes,
                                           .instance = instance_.handle(),
                                           .vulkanApiVersion = VK_API_VERSION_1_3};
    check(vmaCreateAllocator(&allocator, &allocator_), "create the memory allocator");

    timeline_ = std::make_unique<Timeline>(
        device_, Timeline::Options{.queue = queue,
                                   .family = adapter_.queue_family,
                                   .queue_mutex = queue_mutex ? std::move(queue_mutex) : std::make_shared<std::mutex>(),
                                   .threaded = options.submit_thread,
                                   .timeout = adapter_.info.is_cpu ? cpu_timeout : gpu_timeout});
    heap_ = std::make_unique<Heap>(device_, *timeline_, adapter_.heap_limits);
    parameters_ = std::make_unique<ParameterBuffer>(*this);
    pipelines_ = std::make_unique<Pipelines>(device_, adapter_, *timeline_, options);
    compiler_ = std::make_unique<Compiler>(options.cache_folder, *pipelines_);
}

void Device::destroy() {
    if (timeline_) timeline_->close();
    pipelines_.reset();
    parameters_.reset();
    heap_.reset();
    timeline_.reset();
    vmaDestroyAllocator(allocator_);
    if (!borrowed_) vkDestroyDevice(device_, nullptr);
}

std::uint64_t Device::memory_bytes() const {
    const VkPhysicalDeviceMemoryProperties* memory = nullptr;
    vmaGetMemoryProperties(allocator_, &memory);
    VmaBudget budgets[VK_MAX_MEMORY_HEAPS];
    vmaGetHeapBudgets(allocator_, budgets);
    std::uint64_t bytes = exported_bytes;
    for (std::uint32_t heap = 0; heap < memory->memoryHeapCount; ++heap) {
        if (memory->memoryHeaps[heap].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) {
            bytes += budgets[heap].statistics.blockBytes;
        }
    }
    return bytes;
}

void memory_barrier(VkCommandBuffer commands, VkPipelineStageFlags2 before, VkPipelineStageFlags2 after) {
    const VkMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                   .srcStageMask = before,
                                   .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                   .dstStageMask = after,
                                   .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(commands, &dependency);
}

std::shared_ptr<Device> open_device(const DeviceOptions& options) {
    return make_shared_in_process<Device>(options);
}

const DeviceInfo& device_info(const Device& device) {
    return device.adapter().info;
}

std::vector<std::string> take_validation_messages(Device& device) {
    return device.instance().take_messages();
}

}  // namespace oriel::gpu
