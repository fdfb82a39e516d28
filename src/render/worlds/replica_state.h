// The state of a world's replicas on the device, and the updates that change it.
#pragma once

#include <array>

#include "proxy/replica_data.h"
#include "render/scene/growing_buffer.h"

namespace oriel {

enum class StateTable { nodes, cameras, environments };

/// The bytes of a caller's array, which were copied when it was given.
struct CopiedArray {
    ArrayLayout layout{};
    std::vector<std::byte> bytes;  // if it was in the host's memory
    gpu::SharedBuffer buffer;      // otherwise, they lie in a range of this
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// New values of one property. One of the kind `write_words` begins new rows.
struct StateUpdate {
    StateTable table = StateTable::nodes;
    StateWrite write{};
    std::shared_ptr<const std::vector<uint>> items;  // nodes or cameras
    CopiedArray values;
    std::shared_ptr<const CopiedArray> rows;  // null for all replicas; else their indices, or a mask
    uint row_count = 0;
    bool rows_are_masked = false;
    std::shared_ptr<const std::vector<LinkDrive>> drives;  // for `write_joints`, of each item
    bool teleports = false;                                // the step before gets these values too
};

class ReplicaState {
public:
    /// A buffer for each StateTable. The one of nodes is absent while there are none.
    using Tables = std::array<gpu::Buffer, 3>;

    /// With `keeps_earlier`, it also holds the state of the step before.
    ReplicaState(gpu::Device& device, uint replica_count, bool keeps_earlier);

    /// Declares the updates. `draws` says that a step is drawn from the result. Call `sent` once the graph is
    /// submitted.
    void update(gpu::Graph& graph, std::span<const StateUpdate> updates, bool draws);
    void sent();

    Tables import(gpu::Graph& graph) const { return import(graph, now_); }
    /// All are absent unless it keeps them.
    Tables import_earlier(gpu::Graph& graph) const { return import(graph, earlier_); }
    /// The StepCounts.
    const gpu::SharedBuffer& counts() const { return counts_; }

private:
    using Buffers = std::array<GrowingBuffer, 3>;

    Tables import(gpu::Graph& graph, const Buffers& buffers) const;
    Tables open(gpu::Graph& graph, Buffers& buffers) const;
    void write(gpu::Graph& graph, const StateUpdate& update, gpu::Buffer table, gpu::Buffer counts) const;

    uint replica_count_;
    bool keeps_earlier_;
    std::array<std::uint64_t, 3> bytes_{};  // that are in use
    Buffers now_;
    Buffers earlier_;
    gpu::SharedBuffer counts_;
    bool has_drawn_ = false;
    bool begins_step_ = true;  // no update has come since a step was drawn
};

}  // namespace oriel
