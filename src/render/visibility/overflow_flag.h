#pragma once

#include "render/core/persistent_state.h"
#include "render/scene/growing_buffer.h"

namespace oriel {

/// A word on the device that is set from the moment a real-time frame overflows a queue until a frame is checked. The
/// host learns of the overflow only some frames later, and those may have built on what the first left incomplete.
class OverflowFlag : public Persistent {
public:
    /// For a frame that will not be drawn again. Its queues raise the flag.
    gpu::Buffer open(gpu::Graph& graph) {
        may_be_news_ = true;
        return word_.open(graph, "overflow", sizeof(uint));
    }

    /// For a frame that is checked. If the flag may tell of an overflow that the caches have not heard of, returns it
    /// as it was.
    gpu::Download lower(gpu::Graph& graph) {
        if (!word_.buffer()) return {};
        const gpu::Buffer word = graph.import(word_.buffer()).slice(0, sizeof(uint));
        gpu::Download before = may_be_news_ ? graph.download("overflow.read", word) : gpu::Download{};
        graph.fill("overflow.clear", word, 0);
        return before;
    }

    void submitted() override { word_.sent(); }
    void overflowed() override { may_be_news_ = false; }

private:
    GrowingBuffer word_;
    bool may_be_news_ = false;
};

}  // namespace oriel
