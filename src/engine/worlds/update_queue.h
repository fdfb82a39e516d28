#pragma once

#include "engine/frame/engine_state.h"
#include "engine/worlds/strided_array.h"

namespace oriel::inline v1 {

/// The rows of a table that an update is for.
struct UpdateTarget {
    /// The indices that a property may take, from 0, and what the first of them stands for in the state.
    struct Choices {
        uint first = 0;
        uint count = 0;
    };

    /// The links of the items that `joints` moves.
    struct Links {
        std::shared_ptr<const std::vector<uint>> nodes;
        std::shared_ptr<const std::vector<LinkDrive>> drives;
        uint joint_count = 0;
    };

    StateTable table = StateTable::nodes;
    std::shared_ptr<const std::vector<uint>> items;
    std::map<WorldProperty, Choices> choices;
    std::map<WorldProperty, std::string> refusals;  // why these items cannot take a property
    Links links;
};

/// Throws, naming the array, unless it lies in the memory of the pool's device and its stream can be used.
void check_cuda_array(const ArrayView& array, std::string_view name, Internals::EngineState& engine);

/// The updates of some replicas that wait for the next step, with copies of their arrays.
class UpdateQueue {
public:
    UpdateQueue(uint replica_count, bool is_z_up) : replica_count_(replica_count), is_z_up_(is_z_up) {}

    /// Appends rows to a table, with the same state in every replica.
    template <class State>
    void add_rows(StateTable table, uint first_item, const std::vector<State>& states) {
        if (!states.empty()) add_rows(table, first_item, sizeof(State), std::as_bytes(std::span(states)));
    }
    /// If it throws, nothing has changed.
    void add(const UpdateTarget& target, const WorldUpdate& update, Internals::EngineState& engine);

    /// True if so much waits that it should be sent without a picture.
    bool is_full() const;
    /// True if the next step must be a turn of CUDA's.
    bool reads_cuda() const { return !cuda_inputs_.empty(); }
    /// Hands over all that waits. `work` is the step's turn, or null.
    std::vector<StateUpdate> take(CudaWork* work);

private:
    /// CUDA's memory, into which the arrays of one step are copied.
    struct Staging {
        std::unique_ptr<gpu::CudaBuffer> buffer;
        std::uint64_t used = 0;
        std::uint64_t turn = 0;  // that last read it
    };

    void add_rows(StateTable table, uint first_item, std::size_t row_bytes, std::span<const std::byte> states);
    /// Checks `update.worlds`, and returns the number of rows that the other arrays have.
    uint count_rows(const WorldUpdate& update, Internals::EngineState& engine) const;
    CopiedArray copy(const StridedArray& array, Internals::EngineState& engine);
    void stage(const StridedArray& array, const std::shared_ptr<gpu::CudaLink>& link, CopiedArray& copied);

    uint replica_count_;
    bool is_z_up_;
    std::vector<StateUpdate> updates_;
    std::uint64_t bytes_ = 0;
    std::array<Staging, 2> staging_;  // the first is being filled, while the device may still read the second
    std::vector<gpu::SharedBuffer> cuda_inputs_;
};

}  // namespace oriel::inline v1
