#include "scene/id_pools.h"

#include "base/error.h"

namespace oriel::scene {

uint RangePool::take(uint count) {
    if (count == 0) return 0;
    if (const auto fit = by_size_.lower_bound({count, 0}); fit != by_size_.end()) {
        const auto [size, first] = *fit;
        remove_gap(first, size);
        if (size > count) add_gap(first + count, size - count);
        return first;
    }
    if (count > std::numeric_limits<uint>::max() - end_) fail("more than 2^32 ids are in use; remove some entities");
    end_ += count;
    return end_ - count;
}

void RangePool::give_back(uint first, uint count) {
    if (count == 0) return;
    if (const auto after = gaps_.find(first + count); after != gaps_.end()) {
        count += after->second;
        remove_gap(after->first, after->second);
    }
    if (const auto next = gaps_.lower_bound(first); next != gaps_.begin()) {
        if (const auto [before, size] = *std::prev(next); before + size == first) {
            remove_gap(before, size);
            first = before;
            count += size;
        }
    }
    if (first + count == end_) {
        end_ = first;
    } else {
        add_gap(first, count);
    }
}

void RangePool::add_gap(uint first, uint count) {
    gaps_.emplace(first, count);
    by_size_.emplace(count, first);
}

void RangePool::remove_gap(uint first, uint count) {
    gaps_.erase(first);
    by_size_.erase({count, first});
}

}  // namespace oriel::scene
