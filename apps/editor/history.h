#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace oriel::editor {

/// Steps to undo and redo. A step is a list of swaps: each exchanges a part of the scene with what it holds itself, so
/// that one function goes both ways.
class History {
public:
    using Swap = std::function<void()>;

    static constexpr std::size_t max_steps = 1000;

    /// Adds a swap to the open step. The label of a step is that of its first swap.
    void record(std::string_view label, Swap swap);
    /// Closes the open step.
    void commit();
    bool is_open() const { return !open_.swaps.empty(); }

    /// If a swap throws, those before it are taken back, and the step stays where it is.
    void undo();
    void redo();
    /// Takes back the open step, and forgets it.
    void cancel();

    /// The number of swaps in the open step, and taking back those that came after that many.
    std::size_t open_size() const { return open_.swaps.size(); }
    void take_back_to(std::size_t size);

    /// The label of the step to undo or redo, which is empty if there is no such step.
    std::string undo_label() const;
    std::string redo_label() const;

    /// A number that is the same whenever undoing and redoing lead to the same state.
    std::uint64_t state() const;

private:
    struct Step {
        std::string label;
        std::vector<Swap> swaps;
        std::uint64_t state = 0;
    };
    static void turn_over(Step& step);

    Step open_;
    std::vector<Step> done_;
    std::vector<Step> undone_;
    std::uint64_t oldest_state_ = 0;
    std::uint64_t last_state_ = 0;
};

}  // namespace oriel::editor
