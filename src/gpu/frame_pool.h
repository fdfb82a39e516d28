#pragma once

#include "gpu/resources.h"

namespace oriel::gpu {

/// What graphs borrow for a frame and hand on to the next: transient memory and timestamp queries.
class FramePool {
public:
    explicit FramePool(Device& device) : device_(device) {}
    ~FramePool();
    FramePool(const FramePool&) = delete;
    FramePool& operator=(const FramePool&) = delete;

    Device& device() const { return device_; }

    // Each is lent until the caller's pointer is dropped.
    SharedBuffer buffer(std::uint64_t size, Memory memory);
    SharedImage image(const ImageDescription& description);

    VkQueryPool timestamps(uint count);

    /// Frees what has not been lent since the last call.
    void trim();

private:
    struct Entry {
        SharedBuffer buffer;
        Memory memory = Memory::device;
        SharedImage image;
        bool lent_lately = true;
    };

    Device& device_;
    std::vector<Entry> entries_;
    VkQueryPool queries_ = VK_NULL_HANDLE;
    uint query_count_ = 0;
};

}  // namespace oriel::gpu
