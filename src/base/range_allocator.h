#pragma once

#include <cstdint>
#include <map>
#include <set>

namespace oriel {

/// Hands out runs of a line that grows only when no gap fits. Gaps that touch are joined.
class RangeAllocator {
public:
    /// The start of a run of `size`, which is not 0.
    std::uint64_t allocate(std::uint64_t size);
    void free(std::uint64_t first, std::uint64_t size);

    /// No run in use reaches past this.
    std::uint64_t end() const { return end_; }

private:
    void add_gap(std::uint64_t first, std::uint64_t size);
    void remove_gap(std::uint64_t first, std::uint64_t size);

    std::map<std::uint64_t, std::uint64_t> size_by_first_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> by_size_;  // (size, first)
    std::uint64_t end_ = 0;
};

}  // namespace oriel
