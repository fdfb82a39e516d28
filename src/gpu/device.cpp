#include "gpu/device.h"

#include <chrono>

#include "base/error.h"
#include "gpu/heap.h"
#include "gpu/markers.h"
#include "gpu/pipelines.h"
#include "gpu/vma.h"

namespace oriel::gpu {
namespace {

constexpr std::chrono::nanoseconds gpu_timeout = std::chrono::minutes(1);
constexpr std::chrono::nanoseconds cpu_timeout = std::chrono::minutes(30);
constexpr VkDeviceSize memory_block_bytes = 32 << 20;  // the allocator's own 256 MiB would dwarf a small scene

}  // namespace

Device::Device(const DeviceOptions& options)
    : instance_(options.validation), adapter_(choose_adapter(find_adapters(instance_), options.choice)) {
    try {
        create(options);
    } catch (...) {
        destroy();
        throw;
    }
}

Device::~Device() {
    destroy();
}

void Device::create(const DeviceOptions& options) {
    Features features;
    for (const auto& [name, flag] : features.needed()) *flag = VK_TRUE;
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = adapter_.queue_family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .pNext = &features.v10,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue};
    check(vkCreateDevice(adapter_.handle, &device, nullptr, &device_), "open " + adapter_.info.name);
    vkGetDeviceQueue(device_, adapter_.queue_family, 0, &queue_);

    const VmaAllocatorCreateInfo allocator{.flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
                                           .physicalDevice = adapter_.handle,
                                           .device = device_,
                                           .preferredLargeHeapBlockSize = memory_block_bytes,
                                           .instance = instance_.handle(),
                                           .vulkanApiVersion = VK_API_VERSION_1_3};
    check(vmaCreateAllocator(&allocator, &allocator_), "create the memory allocator");

    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                       .queueFamilyIndex = adapter_.queue_family};
    check(vkCreateCommandPool(device_, &pool, nullptr, &command_pool_), "create a command pool");
    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = command_pool_, .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device_, &commands, &commands_), "create a command buffer");
    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    check(vkCreateFence(device_, &fence, nullptr, &fence_), "create a fence");

    markers = standard_markers(instance_.handle());
    heap_ = std::make_unique<Heap>(device_);
    pipelines_ = std::make_unique<Pipelines>(device_, adapter_, heap_->layout(), options.cache_folder);
}

void Device::destroy() {
    if (device_ == VK_NULL_HANDLE) return;
    pipelines_.reset();
    heap_.reset();
    vkDestroyFence(device_, fence_, nullptr);
    vkDestroyCommandPool(device_, command_pool_, nullptr);
    vmaDestroyAllocator(allocator_);
    vkDestroyDevice(device_, nullptr);
}

double Device::run(const std::function<void(VkCommandBuffer)>& record) {
    if (unanswered_) fail("{} stopped answering earlier; open it again", adapter_.info.name);
    check(vkResetCommandPool(device_, command_pool_, 0), "reset a command pool");
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands_, &begin), "record commands");
    record(commands_);
    memory_barrier(commands_, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                   VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT);
    check(vkEndCommandBuffer(commands_), "record commands");

    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    check(vkQueueSubmit(queue_, 1, &submit, fence_), "submit commands");
    unanswered_ = true;
    const auto start = std::chrono::steady_clock::now();
    const auto timeout = adapter_.info.is_cpu ? cpu_timeout : gpu_timeout;
    check(vkWaitForFences(device_, 1, &fence_, VK_TRUE, timeout.count()), "finish drawing");
    check(vkResetFences(device_, 1, &fence_), "reset a fence");
    unanswered_ = false;
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

std::uint64_t Device::memory_bytes() const {
    const VkPhysicalDeviceMemoryProperties* memory = nullptr;
    vmaGetMemoryProperties(allocator_, &memory);
    VmaBudget budgets[VK_MAX_MEMORY_HEAPS];
    vmaGetHeapBudgets(allocator_, budgets);
    std::uint64_t bytes = 0;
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
    return std::make_shared<Device>(options);
}

const DeviceInfo& device_info(const Device& device) {
    return device.adapter().info;
}

std::vector<std::string> take_validation_messages(Device& device) {
    return device.instance().take_messages();
}

}  // namespace oriel::gpu
