#include <oriel/batch.h>

#include <cstring>

#include "base/error.h"
#include "base/process.h"
#include "gpu/device_info.h"
#include "render/output/block.h"

namespace oriel::inline v1 {
namespace {

const BatchBlock& block_of(const std::shared_ptr<void>& block) {
    return *static_cast<const BatchBlock*>(block.get());
}

}  // namespace

std::optional<std::uint32_t> cuda_device_count() {
    const std::optional<std::vector<std::string>> uuids = gpu::cuda_uuids();
    return uuids ? std::optional(std::uint32_t(uuids->size())) : std::nullopt;
}

void* BatchArray::data() const {
    return block_of(block_).data();
}

std::size_t BatchArray::byte_count() const {
    return block_of(block_).size;
}

std::optional<int> BatchArray::cuda_device() const {
    const BatchBlock& block = block_of(block_);
    return block.cuda ? std::optional(block.cuda->link()->ordinal()) : std::nullopt;
}

void BatchArray::hand_to_stream(void* stream) const {
    if (const BatchBlock& block = block_of(block_); block.cuda) block.cuda->link()->wait_for(block.turn, stream);
}

BatchArray BatchArray::duplicate(BatchMemory memory) const {
    const BatchBlock& source = block_of(block_);
    if (!source.cuda && memory == BatchMemory::cuda) fail("an array in the host's memory cannot be copied into CUDA's");
    std::shared_ptr<BatchBlock> copy = make_shared_in_process<BatchBlock>(source.size);
    if (memory == BatchMemory::host) {
        copy = make_host_block(source.size);
    } else {
        copy->cuda = std::make_unique<gpu::CudaBuffer>(source.cuda->link(), source.size);
    }
    if (source.cuda) {
        hand_to_stream(nullptr);
        source.cuda->link()->copy(copy->data(), source.data(), source.size, nullptr);
        source.cuda->link()->wait_for_stream(nullptr);
    } else {
        std::memcpy(copy->data(), source.data(), source.size);
    }
    return BatchArray(std::move(copy));
}

}  // namespace oriel::inline v1
