#pragma once

#include "engine/frame/engine_state.h"
#include "engine/worlds/properties.h"

namespace oriel::inline v1 {

/// The arrays in CUDA's memory that one step of some worlds draws, and their ways to the caller's.
class StepArrays {
public:
    /// Checks the targets, and borrows the other arrays. There are none if the pictures go to the host's memory.
    StepArrays(Internals::EngineState& engine, const ReplicaPlan& plan, const StepOptions& options);

    /// For each group of cameras.
    const std::vector<BatchBlocks>& blocks() const { return blocks_; }
    /// Has the targets' streams wait for the step, which must have been queued, and copies to those that need it.
    void deliver() const;

private:
    struct Delivery {
        const ArrayView* target = nullptr;
        std::size_t group = 0;
        Output output{};
    };

    std::vector<BatchBlocks> blocks_;
    std::vector<Delivery> deliveries_;
};

}  // namespace oriel::inline v1
