#include <oriel/batch.h>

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
    return block.cuda ? std::optional(block.cuda->ordinal()) : std::nullopt;
}

void BatchArray::hand_to_stream(void* stream) const {
    if (const BatchBlock& block = block_of(block_); block.cuda) block.cuda->begin_use(stream);
}

}  // namespace oriel::inline v1
