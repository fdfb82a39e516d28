#include "base/range_allocator.h"

#include <utility>

namespace oriel {

std::uint64_t RangeAllocator::allocate(std::uint64_t size) {
    const auto tightest = by_size_.lower_bound({size, 0});
    if (tightest == by_size_.end()) return std::exchange(end_, end_ + size);
    const auto [room, first] = *tightest;
    remove_gap(first, room);
    if (room > size) add_gap(first + size, room - size);
    return first;
}

void RangeAllocator::free(std::uint64_t first, std::uint64_t size) {
    if (const auto after = size_by_first_.find(first + size); after != size_by_first_.end()) {
        size += after->second;
        remove_gap(after->first, after->second);
    }
    if (const auto after = size_by_first_.lower_bound(first); after != size_by_first_.begin()) {
        if (const auto [start, room] = *std::prev(after); start + room == first) {
            remove_gap(start, room);
            first = start;
            size += room;
        }
    }
    if (first + size == end_) {
        end_ = first;
    } else {
        add_gap(first, size);
    }
}

void RangeAllocator::add_gap(std::uint64_t first, std::uint64_t size) {
    size_by_first_.emplace(first, size);
    by_size_.emplace(size, first);
}

void RangeAllocator::remove_gap(std::uint64_t first, std::uint64_t size) {
    size_by_first_.erase(first);
    by_size_.erase({size, first});
}

}  // namespace oriel
