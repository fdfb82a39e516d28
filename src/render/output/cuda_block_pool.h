#pragma once

#include <list>
#include <map>
#include <mutex>

#include "render/output/block.h"

namespace oriel {

/// A turn of the render thread on memory that it shares with CUDA.
struct CudaWork {
    std::shared_ptr<gpu::CudaLink> link;
    gpu::CudaTurn turn;
    std::vector<gpu::SharedBuffer> inputs;
    std::vector<gpu::SharedBuffer> outputs;

    /// Has all that is submitted from now on follow CUDA's work. Call `await_start` before waiting for any of it.
    void acquire() const;
    void await_start() const { link->await_start(turn); }
    /// Submits the hand-over of the outputs.
    gpu::Ticket release() const;
    /// Lets CUDA's streams go on.
    void end() const { link->end(turn); }
};

/// Lends blocks of CUDA's memory, and takes them back for later turns. It is used by the thread that asks for turns:
/// see CudaLink. A block may be dropped on any thread, and that makes no call to CUDA while the pool lives.
class CudaBlockPool : public std::enable_shared_from_this<CudaBlockPool> {
public:
    explicit CudaBlockPool(std::shared_ptr<gpu::Device> device)
        : link_(std::make_shared<gpu::CudaLink>(std::move(device))) {}

    const std::shared_ptr<gpu::CudaLink>& link() const { return link_; }

    /// Lends a block of so many pixels for each output that has none yet. The next turn may write them.
    void fill(BatchBlocks& blocks, OutputSet outputs, std::uint64_t pixels);
    /// Returns the block that is out with this address, or null.
    std::shared_ptr<BatchBlock> find(const void* address);

    /// Asks for the turn that writes these blocks. It replaces each with the block that the render thread is to have.
    /// See CudaLink::next_turn for the stream.
    CudaWork begin_turn(std::span<BatchBlocks> blocks, std::optional<void*> stream = {});

private:
    using Blocks = std::list<std::unique_ptr<BatchBlock>>;

    std::shared_ptr<BatchBlock> lend(std::uint64_t size);
    /// Takes an idle block of this size, if there is one.
    std::unique_ptr<BatchBlock> reuse(std::uint64_t size);
    std::unique_ptr<BatchBlock> allocate(std::uint64_t size);
    void free_stale();

    std::shared_ptr<gpu::CudaLink> link_;
    Blocks idle_;  // oldest first. The next turn follows all the work that may use them
    std::uint64_t turn_count_ = 0;

    std::mutex mutex_;  // for the members below
    Blocks dropped_;    // work on any stream may still use them
    std::map<const void*, std::weak_ptr<BatchBlock>> lent_;
};

}  // namespace oriel
