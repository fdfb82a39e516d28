#pragma once

#include <map>

#include "gpu/graph.h"
#include "render/core/persistent_state.h"
#include "render/visibility/queue_data.h"

namespace oriel {

struct Queue {
    gpu::Buffer header;
    gpu::Buffer items;
    uint capacity = 0;
    uint items_per_group = 0;

    QueueAccess append(gpu::Pass& pass) const {
        return {pass.accumulate(header), pass.accumulate(items).value, capacity, items_per_group};
    }
    QueueAccess consume(gpu::Pass& pass) const {
        return {pass.read(header), pass.read(items).value, capacity, items_per_group};
    }
    /// For a consumer that changes its own item.
    QueueAccess amend(gpu::Pass& pass) const {
        return {pass.read(header), pass.modify(items).value, capacity, items_per_group};
    }
    gpu::Buffer dispatch() const { return header.slice(sizeof(uint), 3 * sizeof(uint)); }
    gpu::Buffer draw() const { return header.slice(0, 4 * sizeof(uint)); }
};

struct QueueShape {
    uint item_bytes = 0;
    uint usual_capacity = 0;
    uint items_per_group = 0;    // of the dispatch that consumes it; 0 if it is drawn
    uint vertices_per_item = 0;  // if it is drawn
    bool is_costly = false;      // its capacity takes time, even while it is empty
    uint most_wanted = ~0u;      // items beyond these may be lost, and are no overflow
};

/// An empty queue whose usual capacity is all that it can ever be offered. Nothing checks it for overflow.
Queue add_bounded_queue(gpu::Graph& graph, const char* name, const QueueShape& shape);

/// Of a subgroup kernel.
uint threads_per_group(const gpu::Device& device);
/// The dispatch of a subgroup kernel in which `thread_index()` counts at least so many threads.
gpu::Groups groups_for_threads(const gpu::Device& device, std::uint64_t threads);

/// How large the queues that overflowed have had to be, by name.
struct QueueCapacities : Persistent {
    explicit QueueCapacities(uint first_capacity) : first(first_capacity) {}

    struct Growth {
        uint capacity = 0;
        uint idleness = 0;       // grows with each frame since it was last a quarter full
        uint idle_peak = 0;      // the most that it has held since then
        bool bursts = false;     // see Queues::expect_bursts
        bool is_costly = false;  // see QueueShape
    };
    std::map<std::string, Growth> grown;
    uint first = 0;  // if not 0, stands in for every usual capacity
    /// How often a costly queue has shrunk. A recorded graph is then worth recording again.
    uint costly_shrinkings = 0;

    /// Lets the queues that have long been nearly empty shrink back. That takes far longer in frames that are not
    /// checked, where an overflow would show.
    void commit(const FrameInfo& frame) override;
    /// The queues may be what was too large, and would then be so for every later frame too.
    void discard() override { grown.clear(); }
};

struct QueueRoom {
    std::string name;
    uint capacity = 0;
    uint most_wanted = 0;  // see QueueShape

    uint wanted_of(const QueueHeader& header) const { return std::min(uint(header.totals), most_wanted); }
};

/// How full the queues of a frame became. It outlives its graph.
struct QueueCounts {
    std::vector<QueueRoom> queues;
    gpu::Download headers;

    struct Outcome {
        bool overflowed = false;   // items were lost; the queues have grown
        std::uint64_t weight = 0;  // of all items
    };
    /// True if any items were lost. Call it after the graph has run.
    bool overflowed() const;

    /// Call it after the graph has run. Those that overflowed grow; if `ahead`, also those that are nearly full.
    Outcome settle(QueueCapacities& capacities, bool ahead) const;
};

/// The queues of one frame. Their headers share a buffer, which is set up by one copy and read back by another.
class Queues {
public:
    Queues(gpu::Graph& graph, QueueCapacities& capacities);

    /// What one phase of culling passes may fall to the other from one frame to the next. So, up to a size, the queues
    /// whose names begin with `late` are as large as those of `early`, and neither shrink.
    void expect_bursts(const std::string& early, const std::string& late);

    uint capacity(const std::string& name, const QueueShape& shape) const;
    /// Without `items`, the queue gets a buffer of its own.
    Queue add(const std::string& name, const QueueShape& shape, gpu::Buffer items = {});

    /// Call these after the last pass that appends. For the first, see OverflowFlag.
    void raise_on_overflow(gpu::Buffer flag);
    QueueCounts read_back();

private:
    gpu::Graph& graph_;
    QueueCapacities& capacities_;
    gpu::Buffer headers_;
    std::shared_ptr<std::vector<std::byte>> empty_headers_;
    std::vector<QueueRoom> queues_;
};

}  // namespace oriel
