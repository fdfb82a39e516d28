#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/math.h"
#include "base/parallel.h"

namespace oriel::scene {

/// How many entities ahead a loop prefetches. Changed entities lie far apart, so each would be a cache miss.
constexpr std::size_t prefetch_distance = 8;

/// Calls `job(chunk, result)` on all cores for runs of `indices`, and returns the results in order. The runs depend on
/// the length alone, so the outcome is the same with any number of threads.
template <class Result, class Job>
std::vector<Result> for_chunks(std::span<const uint> indices, const Job& job) {
    const std::size_t length = std::clamp<std::size_t>(indices.size() / 96, 64, 1024);
    std::vector<Result> results(divide_up(indices.size(), length));
    if (results.empty()) return results;
    parallel_for(results.size(), [&](std::size_t chunk) {
        Result result{};  // not in place, where threads would share cache lines
        job(indices.subspan(chunk * length, std::min(length, indices.size() - chunk * length)), result);
        results[chunk] = std::move(result);
    });
    return results;
}

}  // namespace oriel::scene
