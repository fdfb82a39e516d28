#pragma once

#include <memory>

#include "gpu/cuda_buffer.h"
#include "gpu/resources.h"

namespace oriel {

/// The memory of one output of a batch: the host's, or CUDA's.
class BatchBlock {
public:
    std::byte* data() const { return cuda ? cuda->address() : host.get(); }
    /// Null if the device cannot write it.
    gpu::SharedBuffer target() const { return cuda ? cuda->buffer() : imported; }

    std::uint64_t size = 0;
    std::shared_ptr<std::byte> host;
    gpu::SharedBuffer imported;  // over `host`
    std::unique_ptr<gpu::CudaBuffer> cuda;
    std::uint64_t returned_in = 0;  // the count of batches when it came back
};

}  // namespace oriel
