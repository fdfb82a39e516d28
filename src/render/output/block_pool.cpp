#include "render/output/block_pool.h"

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/process.h"
#include "gpu/device.h"

namespace oriel {
namespace {

constexpr std::uint64_t patience_batches = 2;
constexpr std::size_t max_idle_host_blocks = 16;

std::uint64_t importable_size(std::uint64_t size) {
    return (size + gpu::import_alignment - 1) & ~(gpu::import_alignment - 1);
}

std::shared_ptr<std::byte> allocate(std::uint64_t size) {
    void* memory = size < gpu::import_alignment ? std::malloc(size)
                                                : std::aligned_alloc(gpu::import_alignment, importable_size(size));
    return {static_cast<std::byte*>(memory), [](std::byte* held) { std::free(held); }};
}

/// Locking its pages costs more than one copy does, so it is only for a block that has come back.
void let_device_write(gpu::Device& device, BatchBlock& block) {
    if (block.target || block.size < gpu::import_alignment || !device.imports()) return;
    try {
        block.target = std::make_shared<gpu::BufferResource>(device, importable_size(block.size), block.host);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the system may limit what is locked; it is then copied to
    }
}

}  // namespace

std::unique_ptr<BatchBlock> make_host_block(std::uint64_t size) {
    auto block = std::make_unique<BatchBlock>(size, allocate(size));
    if (!block->host) fail("there is no memory for an array of {} MiB; draw a smaller batch", size >> 20);
    return block;
}

BlockPool::~BlockPool() {
    const std::scoped_lock lock(device_->mutex);
    idle_.clear();
}

void BlockPool::begin_batch() {
    std::list<std::unique_ptr<BatchBlock>> stale;
    const std::scoped_lock lock(mutex_);
    ++batch_count_;
    while (!idle_.empty() && idle_.front()->returned_in + patience_batches < batch_count_) {
        stale.splice(stale.end(), idle_, idle_.begin());
    }
}

std::shared_ptr<BatchBlock> BlockPool::lend(std::uint64_t size) {
    std::unique_ptr<BatchBlock> block;
    {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(idle_, size, &BatchBlock::size);
        if (found != idle_.end()) {
            block = std::move(*found);
            idle_.erase(found);
        }
    }
    if (block) let_device_write(*device_, *block);
    if (!block) block = make_host_block(size);
    return {block.release(), [pool = shared_from_this(), owner = OwningProcess()](BatchBlock* back) {
                if (owner.is_this_one()) pool->take_back(std::unique_ptr<BatchBlock>(back));
            }};
}

void BlockPool::fill(BatchBlocks& blocks, OutputSet outputs, std::uint64_t pixels) {
    for (const OutputInfo& info : output_table) {
        if (outputs.has(info.output) && !blocks[info.output]) blocks[info.output] = lend(pixels * info.pixel_bytes());
    }
}

void BlockPool::take_back(std::unique_ptr<BatchBlock> block) {
    const std::scoped_lock lock(mutex_);
    block->returned_in = batch_count_;
    // What the device knows of can only be freed under its mutex.
    if (block->target || idle_.size() < max_idle_host_blocks) idle_.push_back(std::move(block));
}

}  // namespace oriel
