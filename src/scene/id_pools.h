#pragma once

#include <map>
#include <set>
#include <vector>

#include "base/math.h"

namespace oriel::scene {

/// Hands out dense ids, and reuses those given back.
template <class Id>
class IdPool {
public:
    Id take() {
        if (free_.empty()) return Id(next_++);
        const Id id = free_.back();
        free_.pop_back();
        return id;
    }
    void give_back(Id id) { free_.push_back(id); }

private:
    uint next_ = 0;
    std::vector<Id> free_;
};

/// The same for runs of consecutive ids. Runs given back merge with their neighbours.
class RangePool {
public:
    explicit RangePool(uint first = 0) : end_(first) {}

    /// The first id of the run.
    uint take(uint count);
    void give_back(uint first, uint count);

    /// No id in use reaches this.
    uint end() const { return end_; }

private:
    void add_gap(uint first, uint count);
    void remove_gap(uint first, uint count);

    uint end_;
    std::map<uint, uint> gaps_;                // first id, and count
    std::set<std::pair<uint, uint>> by_size_;  // count, and first id
};

}  // namespace oriel::scene
