#pragma once

#include "render/scene/changed_boxes_data.h"
#include "render/scene/growing_buffer.h"

namespace oriel {

/// The log of ChangedBoxes, as one frame's graph sees it.
struct ChangeRing {
    gpu::Buffer boxes;      // box n of the log lies at n modulo changed_box_capacity
    std::uint64_t end = 0;  // how many have ever been logged

    /// True if the ring still holds every box from `first` on. If not, anything may have changed.
    bool reaches_back_to(std::uint64_t first) const { return end - first <= changed_box_capacity; }
};

/// Logs where shadow casters have come, gone, moved or changed, for what is kept of their shadows between frames.
class ChangedBoxes {
public:
    void add(const CasterBox& box) { waiting_.push_back(box); }
    /// Logs a change that has no bounds.
    void add_everything() { end_ += changed_box_capacity + 1; }

    /// Declares the upload of the added boxes, and ends the log with room for `reserved` more, which a pass must write.
    /// Each graph gets the same places until `sent` is called.
    ChangeRing prepare(gpu::Graph& graph, std::uint64_t reserved);
    void sent();

private:
    std::vector<CasterBox> waiting_;
    GrowingBuffer ring_;
    std::uint64_t end_ = 0;
    std::uint64_t prepared_count_ = 0;
};

}  // namespace oriel
