#pragma once

#include "gpu/resources.h"

namespace oriel::gpu {

/// Gathers copies to lasting resources into few submissions. The bytes are taken at once and arrive by the next
/// flush; two copies between flushes must not overlap.
class Uploader {
public:
    explicit Uploader(Device& device) : device_(device) {}

    void upload(const SharedBuffer& target, std::uint64_t offset, std::span<const std::byte> bytes);
    void upload(const SharedImage& target, uint level, std::span<const std::byte> texels);
    void flush();

private:
    /// Copies the bytes to the staging buffer and returns their place in it.
    std::uint64_t stage(std::span<const std::byte> bytes);

    struct BufferCopy {
        SharedBuffer target;
        VkBufferCopy region;
    };
    struct ImageCopy {
        SharedImage target;
        VkBufferImageCopy region;
    };

    Device& device_;
    std::unique_ptr<BufferResource> staging_;
    std::uint64_t used_ = 0;
    std::vector<BufferCopy> buffer_copies_;
    std::vector<ImageCopy> image_copies_;
};

}  // namespace oriel::gpu
