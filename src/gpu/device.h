#pragma once

#include <atomic>
#include <functional>

#include "gpu/adapter.h"
#include "gpu/timeline.h"

struct VmaAllocator_T;

namespace oriel::gpu {

class Compiler;
class Heap;
class ParameterBuffer;
class Pipelines;

/// How a pass shows in a profiler and a frame debugger. Each `begin` is followed by its `end`.
struct Markers {
    std::function<void(const char*)> begin_zone;
    std::function<void()> end_zone;
    std::function<void(VkCommandBuffer, const char*)> begin_label;
    std::function<void(VkCommandBuffer)> end_label;
};

/// A device that the host made, with the features that Oriel needs, and will destroy.
struct HostDevice {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;
    VkQueue queue = VK_NULL_HANDLE;
    std::shared_ptr<std::mutex> queue_mutex;  // may be null
    bool debug_utils = false;
};

/// A logical device with its one queue. Threads that share it hold `mutex` while they use it or its resources.
class Device {
public:
    explicit Device(const DeviceOptions& options);
    Device(const HostDevice& host, const DeviceOptions& options);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    VkDevice handle() const { return device_; }
    const Adapter& adapter() const { return adapter_; }
    Instance& instance() { return instance_; }
    VmaAllocator_T* allocator() const { return allocator_; }
    bool has_debug_utils() const { return debug_utils_; }
    /// Whether its memory and semaphores can be exported as file descriptors.
    bool exports() const { return exports_; }
    /// Whether it can write to memory that the process has allocated.
    bool imports() const { return imports_; }
    Timeline& timeline() { return *timeline_; }
    Heap& heap() { return *heap_; }
    const ParameterBuffer& parameters() const { return *parameters_; }
    Compiler& compiler() { return *compiler_; }
    Pipelines& pipelines() { return *pipelines_; }

    /// Submits the commands that `record` writes, and waits for them.
    void run(const std::function<void(VkCommandBuffer)>& record) { timeline_->wait(timeline_->submit(record)); }

    /// What is held of the device's own memory.
    std::uint64_t memory_bytes() const;

    std::atomic<std::uint64_t> exported_bytes = 0;  // which the allocator does not know of
    bool samples_bc7 = false;  // if false, compressed textures are decoded before they are uploaded
    Markers markers;
    std::mutex mutex;

private:
    void create(const DeviceOptions& options, VkQueue queue, std::shared_ptr<std::mutex> queue_mutex);
    void destroy();

    Instance instance_;
    Adapter adapter_;
    bool exports_ = false;
    bool imports_ = false;
    VkDevice device_ = VK_NULL_HANDLE;
    bool borrowed_ = false;
    bool debug_utils_ = true;
    VmaAllocator_T* allocator_ = nullptr;
    std::unique_ptr<Timeline> timeline_;
    std::unique_ptr<Heap> heap_;
    std::unique_ptr<ParameterBuffer> parameters_;
    std::unique_ptr<Compiler> compiler_;
    std::unique_ptr<Pipelines> pipelines_;
};

/// Makes the writes of the `before` stages visible to the `after` stages, for all memory.
void memory_barrier(VkCommandBuffer commands, VkPipelineStageFlags2 before, VkPipelineStageFlags2 after);

}  // namespace oriel::gpu
