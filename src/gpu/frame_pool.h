#pragma once

#include "gpu/resources.h"

namespace oriel::gpu {

/// A pool of timestamp queries.
class Timestamps {
public:
    Timestamps(Device& device, uint count);
    ~Timestamps();
    Timestamps(const Timestamps&) = delete;
    Timestamps& operator=(const Timestamps&) = delete;

    VkQueryPool handle() const { return pool_; }
    uint count() const { return count_; }
    /// The milliseconds between neighbours among the first `count`, which must have been written.
    std::vector<double> intervals_ms(uint count) const;

private:
    Device& device_;
    uint count_;
    VkQueryPool pool_ = VK_NULL_HANDLE;
};

/// What graphs borrow for a frame and hand on to the next: transient memory and timestamp queries.
class FramePool {
public:
    explicit FramePool(Device& device) : device_(device) {}
    FramePool(const FramePool&) = delete;
    FramePool& operator=(const FramePool&) = delete;

    Device& device() const { return device_; }

    // Each is lent until the caller's pointer is dropped. What the host touches must be held until the device is done
    // with it; device memory need not be, since submissions do not overlap.
    SharedBuffer buffer(std::uint64_t size, Memory memory);
    SharedImage image(const ImageDescription& description);
    std::shared_ptr<Timestamps> timestamps(uint count);

    /// Frees what has not been lent since the last call; of what the host touches, since the last few.
    void trim();

private:
    struct Entry {
        SharedBuffer buffer;
        Memory memory = Memory::device;
        SharedImage image;
        std::shared_ptr<Timestamps> timestamps;
        uint idle_trims = 0;
    };

    Device& device_;
    std::vector<Entry> entries_;
};

}  // namespace oriel::gpu
