#pragma once

#include "gpu/cuda_buffer.h"
#include "proxy/output_set.h"

namespace oriel {

/// The memory of one output of a batch: the host's, or CUDA's.
class BatchBlock {
public:
    std::byte* data() const { return cuda ? cuda->address() : host.get(); }

    std::uint64_t size = 0;
    std::shared_ptr<std::byte> host;
    gpu::SharedBuffer target;  // null if the device cannot write it
    /// The render thread is given a block without this, so that it never frees what CUDA may still use.
    std::unique_ptr<gpu::CudaBuffer> cuda;
    std::uint64_t turn = 0;         // in which CUDA's memory is drawn
    std::uint64_t returned_in = 0;  // the count of batches when it came back
};

/// The dense arrays of a batch. A frame that is no batch has none.
using BatchBlocks = PerOutput<std::shared_ptr<BatchBlock>>;

/// Returns a block of the host's memory. Throws if there is none.
std::unique_ptr<BatchBlock> make_host_block(std::uint64_t size);

}  // namespace oriel
