#pragma once

#include "render/core/persistent_state.h"
#include "render/scene/growing_buffer.h"

namespace oriel {

/// A word on the device that is set from the moment a real-time frame overflows a queue until a frame is checked. The
/// host learns of the overflow only some frames later, and those may have built on what the first left incomplete.
class OverflowFlag : public Persistent {
public:
    struct Use {
        gpu::Buffer word;       // for the frame's queues to raise
        gpu::Download earlier;  // the flag as a checked frame found it, if the caches may not have heard of that
    };

    /// A frame that is checked lowers the flag first.
    Use open(gpu::Graph& graph, bool is_checked) {
        Use use{word_.open(graph, "overflow", sizeof(uint)).slice(0, sizeof(uint))};
        if (is_checked && may_be_news_) use.earlier = graph.download("overflow.read", use.word);
        if (is_checked) graph.fill("overflow.clear", use.word, 0);
        may_be_news_ = !is_checked;
        return use;
    }

    void submitted() override { word_.sent(); }
    void overflowed() override { may_be_news_ = false; }

private:
    GrowingBuffer word_;
    bool may_be_news_ = false;
};

}  // namespace oriel
