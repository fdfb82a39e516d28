#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace oriel::gpu {

class BufferResource;
class Device;

/// A buffer that Vulkan and CUDA take turns with. A timeline semaphore, which both know, orders the turns on the GPU.
class CudaBuffer {
public:
    /// Throws if CUDA cannot see the device. This, the destructor, `take_back` and `hand_over` need the device's mutex.
    CudaBuffer(Device& device, std::uint64_t size);
    ~CudaBuffer();
    CudaBuffer(const CudaBuffer&) = delete;
    CudaBuffer& operator=(const CudaBuffer&) = delete;

    const std::shared_ptr<BufferResource>& buffer() const { return buffer_; }
    std::byte* address() const { return address_; }
    int ordinal() const { return ordinal_; }

    /// Has what Vulkan is given from now on wait for the end of CUDA's last turn.
    void take_back();
    /// Ends Vulkan's turn, after what it has been given.
    void hand_over();
    /// Has a stream wait for that.
    void begin_use(void* stream);
    /// Ends CUDA's turn, after all that its context has been given.
    void end_use() noexcept;
    /// False if that failed, so that the end of its use is not known.
    bool can_be_taken_back() const { return !is_in_use_; }

private:
    struct Links;

    void share();
    void destroy();

    Device& device_;
    std::unique_ptr<Links> links_;
    std::shared_ptr<BufferResource> buffer_;
    std::byte* address_ = nullptr;
    int ordinal_ = 0;
    std::uint64_t turn_ = 0;  // the semaphore's value at the end of the latest
    std::atomic<bool> is_in_use_ = false;
};

}  // namespace oriel::gpu
