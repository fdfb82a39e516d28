// The order of work between a device's Vulkan queue and CUDA's streams.
#pragma once

#include <atomic>
#include <memory>
#include <span>

#include "gpu/cuda_driver.h"
#include "gpu/resources.h"

namespace oriel::gpu {

/// Some work of Vulkan's on memory that it shares with CUDA. Turns count from 1, and end in order.
struct CudaTurn {
    std::uint64_t number = 0;
    bool follows_cuda = false;  // it must not start before CUDA has said so
};

/// Two timeline semaphores that both sides know: CUDA signals one when a turn may start, and the host signals the other
/// when the turn has ended. The host does so only once it knows that the pictures are whole.
///
/// A stream may be made to wait for a turn that has not been submitted yet. The thread that submits turns must
/// therefore never wait for CUDA's streams, and so only the thread that asks for turns queues work on them.
class CudaLink {
public:
    /// Throws if CUDA cannot see the device. No function needs the device's mutex.
    explicit CudaLink(std::shared_ptr<Device> device);
    ~CudaLink();
    CudaLink(const CudaLink&) = delete;
    CudaLink& operator=(const CudaLink&) = delete;

    const std::shared_ptr<Device>& device() const { return device_; }
    int ordinal() const { return ordinal_; }
    cuda::Handle context() const { return context_; }

    // For the thread that asks for turns.

    /// Throws if the stream is being captured into a CUDA graph, which could not repeat Vulkan's work.
    void refuse_capture(void* stream) const;
    /// Has the next turn start after what has been queued on a stream.
    void follow(void* stream);
    /// Has the next turn start after what has been queued on any stream. Before CUDA 12.5, this waits for that work.
    void follow_all_streams();
    /// Ends the list of what a turn follows. A stream then waits for all that, and lets the turn start: `stream` if it
    /// is given, and otherwise one of the link's own. While one stream waits for another, CUDA keeps the GPU for all of
    /// its time slice, so the stream that already has the work is by far the quickest.
    CudaTurn next_turn(std::optional<void*> stream);

    // For any thread.

    /// Has later work on a stream wait for the end of a turn.
    void wait_for(std::uint64_t turn, void* stream) const;
    /// Queues a copy on a stream. Either side may be in the host's memory.
    void copy(void* target, const void* source, std::size_t bytes, void* stream) const;
    void wait_for_stream(void* stream) const;

    // For the thread that submits turns.

    /// What the first submission of a turn waits for.
    Handshake start_of(const CudaTurn& turn) const;
    /// Waits until a turn may start, however long CUDA's work takes. Throws if that work has failed.
    void await_start(const CudaTurn& turn) const;
    /// Call it once the device has done all the turn's work, or the turn has failed.
    void end(const CudaTurn& turn) noexcept;

private:
    struct Semaphore {
        VkSemaphore vulkan = VK_NULL_HANDLE;
        cuda::Handle cuda = nullptr;
    };

    void share(Semaphore& semaphore) const;
    void signal(const Semaphore& semaphore, std::uint64_t value) const;
    void destroy();
    /// Returns the event that the next turn waits for in place of a stream, or with no stream, of all.
    cuda::Handle event_for(std::optional<void*> stream);

    std::shared_ptr<Device> device_;
    int ordinal_;
    cuda::Handle context_ = nullptr;  // stays retained, since making it anew takes long
    cuda::Handle stream_ = nullptr;
    std::vector<cuda::Handle> events_;
    std::vector<std::optional<void*>> followed_;  // what each of the first events has recorded
    Semaphore started_;
    Semaphore ended_;
    std::uint64_t turn_count_ = 0;
    cuda::Handle last_signal_ = nullptr;  // an event after the last signal of `started_`, whose values must rise
    std::optional<void*> last_signaller_;
    std::atomic<std::uint64_t> last_ended_ = 0;
};

/// Records the hand-over of shared buffers from Vulkan's queue to CUDA, or with `to_cuda` false, the other way.
void transfer_ownership(const Device& device, VkCommandBuffer commands, std::span<const SharedBuffer> buffers,
                        bool to_cuda);

}  // namespace oriel::gpu
