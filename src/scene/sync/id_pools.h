#pragma once

#include <vector>

#include "base/math.h"
#include "base/range_allocator.h"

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

/// Hands out runs of consecutive ids, and reuses those given back. A run may be empty.
class RangePool {
public:
    explicit RangePool(uint first = 0) { take(first); }

    /// Returns the first id of a new run.
    uint take(uint count);
    void give_back(uint first, uint count) {
        if (count > 0) runs_.free(first, count);
    }

    /// Every id in use is below this number.
    uint end() const { return uint(runs_.end()); }

private:
    RangeAllocator runs_;
};

}  // namespace oriel::scene
