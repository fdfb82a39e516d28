#pragma once

#include <cstdint>
#include <map>
#include <set>

namespace oriel {

/// Allocates ranges in a linear address space, which grows only when no free range fits. Adjacent free ranges are
/// merged.
class RangeAllocator {
public:
    /// Allocates a range and returns its start. `size` must not be 0.
    std::uint64_t allocate(std::uint64_t size);
    void free(std::uint64_t first, std::uint64_t size);

    /// Returns the end of the address space. No allocated range reaches past it.
    std::uint64_t end() const { return end_; }

private:
    void add_gap(std::uint64_t first, std::uint64_t size);
    void remove_gap(std::uint64_t first, std::uint64_t size);

    std::map<std::uint64_t, std::uint64_t> size_by_first_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> by_size_;  // (size, first)
    std::uint64_t end_ = 0;
};

}  // namespace oriel
