#include "editor/history.h"

#include <algorithm>
#include <utility>

namespace oriel::editor {

void History::record(std::string_view label, Swap swap) {
    if (!is_open()) open_ = {.label = std::string(label), .state = ++last_state_};
    open_.swaps.push_back(std::move(swap));
}

void History::commit() {
    if (!is_open()) return;
    undone_.clear();
    done_.push_back(std::exchange(open_, {}));
    if (done_.size() <= max_steps) return;
    oldest_state_ = done_.front().state;
    done_.erase(done_.begin());
}

void History::turn_over(Step& step) {
    std::size_t left = step.swaps.size();
    try {
        for (; left > 0; --left) step.swaps[left - 1]();
    } catch (...) {
        for (; left < step.swaps.size(); ++left) step.swaps[left]();
        throw;
    }
    std::ranges::reverse(step.swaps);
}

void History::undo() {
    commit();
    if (done_.empty()) return;
    turn_over(done_.back());
    undone_.push_back(std::move(done_.back()));
    done_.pop_back();
}

void History::redo() {
    commit();
    if (undone_.empty()) return;
    turn_over(undone_.back());
    done_.push_back(std::move(undone_.back()));
    undone_.pop_back();
}

void History::cancel() {
    turn_over(open_);
    open_ = {};
}

void History::take_back_to(std::size_t size) {
    for (; open_.swaps.size() > size; open_.swaps.pop_back()) open_.swaps.back()();
}

std::string History::undo_label() const {
    return is_open() ? open_.label : done_.empty() ? "" : done_.back().label;
}

std::string History::redo_label() const {
    return is_open() || undone_.empty() ? "" : undone_.back().label;
}

std::uint64_t History::state() const {
    return is_open() ? open_.state : done_.empty() ? oldest_state_ : done_.back().state;
}

}  // namespace oriel::editor
