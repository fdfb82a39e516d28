#pragma once

#include <list>
#include <mutex>

#include "render/output/block.h"

namespace oriel {

/// Lends blocks of the host's memory to batches, and takes them back for later ones: fresh memory costs more than
/// filling it does. It lives, and keeps its device, for as long as any block is out.
class BlockPool : public std::enable_shared_from_this<BlockPool> {
public:
    explicit BlockPool(std::shared_ptr<gpu::Device> device) : device_(std::move(device)) {}
    /// Takes the device's mutex.
    ~BlockPool();
    BlockPool(const BlockPool&) = delete;
    BlockPool& operator=(const BlockPool&) = delete;

    // With the device's mutex held.
    /// Frees what the last few batches have not wanted.
    void begin_batch();
    /// What is submitted from now on may write it. It can be dropped on any thread.
    std::shared_ptr<BatchBlock> lend(std::uint64_t size);
    /// Lends a block of so many pixels for each output that has none yet.
    void fill(BatchBlocks& blocks, OutputSet outputs, std::uint64_t pixels);

private:
    void take_back(std::unique_ptr<BatchBlock> block);

    std::shared_ptr<gpu::Device> device_;
    std::mutex mutex_;
    std::list<std::unique_ptr<BatchBlock>> idle_;  // oldest first
    std::uint64_t batch_count_ = 0;
};

}  // namespace oriel
