#include "render/output/cuda_block_pool.h"

#include <algorithm>

#include "base/error.h"
#include "base/process.h"

namespace oriel {

void CudaWork::acquire() const {
    gpu::Device& device = *link->device();
    if (!turn.follows_cuda && inputs.empty()) return;
    device.timeline().submit(
        [&](VkCommandBuffer commands) { gpu::transfer_ownership(device, commands, inputs, false); },
        link->start_of(turn));
}

gpu::Ticket CudaWork::release() const {
    gpu::Device& device = *link->device();
    if (outputs.empty()) return device.timeline().latest();
    return device.timeline().submit(
        [&](VkCommandBuffer commands) { gpu::transfer_ownership(device, commands, outputs, true); });
}

std::unique_ptr<BatchBlock> CudaBlockPool::reuse(std::uint64_t size) {
    if (std::ranges::count(idle_, size, &BatchBlock::size) == 0) {
        const std::scoped_lock lock(mutex_);
        // A tensor may have been used on streams that it was never handed to.
        if (!dropped_.empty()) link_->follow_all_streams();
        for (const auto& block : dropped_) block->returned_in = turn_count_;
        idle_.splice(idle_.end(), dropped_);
    }
    const auto found = std::ranges::find(idle_, size, &BatchBlock::size);
    if (found == idle_.end()) return nullptr;
    std::unique_ptr<BatchBlock> block = std::move(*found);
    idle_.erase(found);
    return block;
}

std::unique_ptr<BatchBlock> CudaBlockPool::allocate(std::uint64_t size) {
    auto block = std::make_unique<BatchBlock>(size);
    try {
        block->cuda = std::make_unique<gpu::CudaBuffer>(link_, size);
    } catch (const Error&) {
        if (idle_.empty()) throw;
        idle_.clear();
        block->cuda = std::make_unique<gpu::CudaBuffer>(link_, size);
    }
    block->target = block->cuda->buffer();
    return block;
}

std::shared_ptr<BatchBlock> CudaBlockPool::lend(std::uint64_t size) {
    std::unique_ptr<BatchBlock> block = reuse(size);
    if (!block) block = allocate(size);
    const auto give_back = [weak = weak_from_this(), owner = OwningProcess()](BatchBlock* back) {
        if (!owner.is_this_one()) return;
        std::unique_ptr<BatchBlock> owned(back);
        const std::shared_ptr<CudaBlockPool> pool = weak.lock();
        if (!pool) return;
        const std::scoped_lock lock(pool->mutex_);
        pool->lent_.erase(owned->data());
        pool->dropped_.push_back(std::move(owned));
    };
    std::shared_ptr<BatchBlock> lent(block.release(), give_back);
    const std::scoped_lock lock(mutex_);
    lent_[lent->data()] = lent;
    return lent;
}

void CudaBlockPool::fill(BatchBlocks& blocks, OutputSet outputs, std::uint64_t pixels) {
    for (const OutputInfo& info : output_table) {
        if (outputs.has(info.output) && !blocks[info.output]) blocks[info.output] = lend(pixels * info.pixel_bytes());
    }
}

std::shared_ptr<BatchBlock> CudaBlockPool::find(const void* address) {
    const std::scoped_lock lock(mutex_);
    const auto found = lent_.find(address);
    return found == lent_.end() ? nullptr : found->second.lock();
}

// Freeing waits for CUDA's streams, so a loop that takes turns with several sizes keeps them all, unless they are
// large.
void CudaBlockPool::free_stale() {
    constexpr std::uint64_t most_idle_bytes = 1 << 30;
    std::uint64_t bytes = 0;
    for (const auto& block : idle_) bytes += block->size;
    const std::uint64_t patience_turns = bytes > most_idle_bytes ? 2 : 16;
    std::erase_if(idle_, [&](const auto& block) { return block->returned_in + patience_turns < turn_count_; });
}

CudaWork CudaBlockPool::begin_turn(std::span<BatchBlocks> blocks, std::optional<void*> stream) {
    ++turn_count_;
    free_stale();
    CudaWork work{link_, link_->next_turn(stream)};
    for (BatchBlocks& some : blocks) {
        for (std::shared_ptr<BatchBlock>& block : some.values) {
            if (!block) continue;
            block->turn = work.turn.number;
            work.outputs.push_back(block->target);
            block = std::make_shared<BatchBlock>(block->size, nullptr, block->target);
        }
    }
    return work;
}

}  // namespace oriel
