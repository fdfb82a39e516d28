#pragma once

#include <functional>
#include <span>

#include "scene/world/change_log.h"

namespace oriel::scene {

/// A spatial index of items that come, go and move. It is a few trees, each at least twice the size of the next
/// (Bentley and Saxe 1980, "Decomposable searching problems I"). A move refits one path, and a tree that moves or
/// removals have spoilt is built again. All of that waits for `update`, so an index that nobody asks costs nothing.
class BoxTree {
public:
    /// Says that an item's box has changed. An empty box means that there is no such item.
    void touch(uint item) {
        if (active_) stale_.mark(item, 1);
    }

    /// True once `update` has been called.
    bool is_active() const { return active_; }

    /// Brings the trees up to date. `boxes` holds every item's box, and must not change between this and a search.
    void update(std::span<const Box> boxes);

    /// Returns how far along a search a box is first met, or infinity if the search misses it or can skip it.
    using Measure = std::function<double(const Box&)>;

    /// Visits the items whose boxes have a finite measure, the nearer branches first.
    void search(std::span<const Box> boxes, const Measure& measure, const std::function<void(uint item)>& visit) const;

private:
    struct Tree {
        std::vector<uint> items;
        std::vector<std::vector<Box>> levels;  // each box is around `fan_out` of the level before; the last is alone
        double built_cost = 0;
        double cost = 0;
        std::size_t refits = 0;
        std::size_t departures = 0;
    };

    struct Place {
        static constexpr uint nowhere = ~0u;

        uint tree = nowhere;
        uint position = 0;
    };

    static void refit(Tree& tree, std::vector<uint> leaves, std::span<const Box> boxes);
    void build(std::vector<uint> items, std::span<const Box> boxes);
    void take_apart_last(std::vector<uint>& items);

    bool active_ = false;
    ChangeLog stale_;
    std::vector<Tree> trees_;  // the largest first
    std::vector<Place> places_;
};

}  // namespace oriel::scene
