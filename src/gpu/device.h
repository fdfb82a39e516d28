#pragma once

#include <functional>

#include "gpu/adapter.h"

struct VmaAllocator_T;

namespace oriel::gpu {

class Heap;
class Pipelines;

/// How a pass shows in a profiler and a frame debugger. Each `begin` is followed by its `end`.
struct Markers {
    std::function<void(const char*)> begin_zone;
    std::function<void()> end_zone;
    std::function<void(VkCommandBuffer, const char*)> begin_label;
    std::function<void(VkCommandBuffer)> end_label;
};

/// A logical device with its one queue. Threads that share it hold `mutex` while they use it or its resources.
class Device {
public:
    explicit Device(const DeviceOptions& options);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    VkDevice handle() const { return device_; }
    const Adapter& adapter() const { return adapter_; }
    Instance& instance() { return instance_; }
    VmaAllocator_T* allocator() const { return allocator_; }
    Heap& heap() { return *heap_; }
    Pipelines& pipelines() { return *pipelines_; }

    /// Runs the commands that `record` writes, after all earlier ones, and waits until the host can read their
    /// results. Returns the milliseconds spent waiting. If `record` throws, nothing runs.
    double run(const std::function<void(VkCommandBuffer)>& record);

    /// What the allocator holds of the device's own memory.
    std::uint64_t memory_bytes() const;

    Markers markers;
    std::mutex mutex;

private:
    void create(const DeviceOptions& options);
    void destroy();

    Instance instance_;
    Adapter adapter_;
    VkDevice device_ = VK_NULL_HANDLE;
    VkQueue queue_ = VK_NULL_HANDLE;
    VmaAllocator_T* allocator_ = nullptr;
    VkCommandPool command_pool_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    VkFence fence_ = VK_NULL_HANDLE;
    bool unanswered_ = false;  // a submission never finished, so its command buffer cannot be reused
    std::unique_ptr<Heap> heap_;
    std::unique_ptr<Pipelines> pipelines_;
};

/// Makes the writes of the `before` stages visible to the `after` stages, for all memory.
void memory_barrier(VkCommandBuffer commands, VkPipelineStageFlags2 before, VkPipelineStageFlags2 after);

}  // namespace oriel::gpu
