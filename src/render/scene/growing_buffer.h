#pragma once

#include "gpu/graph.h"

namespace oriel {

/// A persistent buffer that only passes write. It keeps its bytes when it grows, and the new ones are zero.
class GrowingBuffer {
public:
    /// Declares the growth, if any. That holds only once `sent` says that the graph was submitted.
    gpu::Buffer open(gpu::Graph& graph, const std::string& name, std::uint64_t bytes) {
        larger_.reset();
        if (buffer_ && buffer_->size() >= bytes) return graph.import(buffer_);
        constexpr std::uint64_t granule = 4096;
        larger_ = std::make_shared<gpu::BufferResource>(graph.device(), ((bytes + bytes / 4) / granule + 1) * granule);
        const gpu::Buffer target = graph.import(larger_);
        const std::uint64_t kept = buffer_ ? buffer_->size() : 0;
        if (buffer_) graph.copy(name + ".grow", graph.import(buffer_), target.slice(0, kept));
        graph.fill(name + ".grow", target.slice(kept, target.size - kept), 0);
        return target;
    }

    /// As of the last `sent`. Null until it has been opened.
    const gpu::SharedBuffer& buffer() const { return buffer_; }

    void sent() {
        if (larger_) buffer_ = std::move(larger_);
    }

private:
    gpu::SharedBuffer buffer_;
    gpu::SharedBuffer larger_;
};

}  // namespace oriel
