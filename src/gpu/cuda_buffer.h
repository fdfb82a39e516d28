#pragma once

#include "gpu/cuda_link.h"

namespace oriel::gpu {

/// A Vulkan buffer that CUDA has mapped. Whoever submits work on it holds `buffer()` until that work is done.
class CudaBuffer {
public:
    CudaBuffer(std::shared_ptr<CudaLink> link, std::uint64_t size);
    /// Waits for the work that has been queued on CUDA's streams.
    ~CudaBuffer();
    CudaBuffer(const CudaBuffer&) = delete;
    CudaBuffer& operator=(const CudaBuffer&) = delete;

    const std::shared_ptr<CudaLink>& link() const { return link_; }
    const SharedBuffer& buffer() const { return buffer_; }
    std::byte* address() const { return address_; }

private:
    std::shared_ptr<CudaLink> link_;
    SharedBuffer buffer_;
    cuda::Handle memory_ = nullptr;
    std::byte* address_ = nullptr;
};

}  // namespace oriel::gpu
