#include "render/scene/changed_boxes.h"

#include <utility>

namespace oriel {

ChangeRing ChangedBoxes::prepare(gpu::Graph& graph, std::uint64_t reserved) {
    const gpu::Buffer ring = ring_.open(graph, "changes", changed_box_capacity * sizeof(CasterBox));
    prepared_count_ = waiting_.size() + reserved;
    for (std::size_t done = 0; done < waiting_.size() && prepared_count_ <= changed_box_capacity;) {
        const std::size_t place = (end_ + done) % changed_box_capacity;
        const std::size_t count = std::min(waiting_.size() - done, changed_box_capacity - place);
        const auto [staged, bytes] = graph.stage(count * sizeof(CasterBox));
        std::memcpy(bytes.data(), &waiting_[done], bytes.size());
        graph.copy("changes", staged, ring.slice(place * sizeof(CasterBox), bytes.size()));
        done += count;
    }
    return {ring, end_ + prepared_count_};
}

void ChangedBoxes::sent() {
    end_ += std::exchange(prepared_count_, 0);
    waiting_.clear();
    ring_.sent();
}

}  // namespace oriel
