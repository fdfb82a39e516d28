#include "render/batch/shelf.h"

#include <algorithm>

#include "base/error.h"
#include "gpu/device.h"

namespace oriel {
namespace {

constexpr std::uint64_t patience_batches = 2;
constexpr std::size_t max_idle_host_blocks = 16;

}  // namespace

BatchShelf::~BatchShelf() {
    const std::scoped_lock lock(device_->mutex);
    idle_.clear();
}

void BatchShelf::begin_batch() {
    std::list<std::unique_ptr<BatchBlock>> stale;
    const std::scoped_lock lock(mutex_);
    ++batch_count_;
    while (!idle_.empty() && idle_.front()->returned_in + patience_batches < batch_count_) {
        stale.splice(stale.end(), idle_, idle_.begin());
    }
}

std::shared_ptr<BatchBlock> BatchShelf::lend(std::uint64_t size, bool for_cuda) {
    std::unique_ptr<BatchBlock> block;
    {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find_if(idle_, [&](const auto& idle) {
            return idle->size == size && (for_cuda ? idle->cuda && idle->cuda->can_be_taken_back() : !idle->cuda);
        });
        if (found != idle_.end()) {
            block = std::move(*found);
            idle_.erase(found);
        }
    }
    if (!block) block = std::make_unique<BatchBlock>(size);
    if (for_cuda && !block->cuda) block->cuda = std::make_unique<gpu::CudaBuffer>(*device_, size);
    if (!for_cuda && !block->host) block->host.reset(new (std::nothrow) std::byte[size]);
    if (block->data() == nullptr) fail("there is no memory for an array of {} MiB; draw a smaller batch", size >> 20);
    if (block->cuda) block->cuda->take_back();
    return {block.release(),
            [shelf = shared_from_this()](BatchBlock* back) { shelf->take_back(std::unique_ptr<BatchBlock>(back)); }};
}

void BatchShelf::take_back(std::unique_ptr<BatchBlock> block) {
    if (block->cuda) block->cuda->end_use();
    const std::scoped_lock lock(mutex_);
    block->returned_in = batch_count_;
    if (block->cuda || idle_.size() < max_idle_host_blocks) idle_.push_back(std::move(block));
}

}  // namespace oriel
