#include "asset/cook/lod/thinning.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr uint most_leaf_triangles = 4;
constexpr std::size_t neighbours_considered = 6;

Merger merge(const Parts& parts, uint one, uint other) {
    if (parts.parts[one].area < parts.parts[other].area) std::swap(one, other);
    const Parts::Part &kept = parts.parts[one], &dropped = parts.parts[other];
    const double share = dropped.area / (kept.area + dropped.area);
    const dvec3 gap = dropped.center - kept.center;
    // The dropped part's area moves most of the way across the gap, and the two need not lie alike.
    const double error = glm::length(gap) * (1 - share) + std::sqrt(dropped.area) / 2;
    return {one, other, gap * share, float(error)};
}

}  // namespace

bool is_leaf_like(const Parts::Part& part) {
    return part.loose && part.triangle_count <= most_leaf_triangles;
}

std::vector<Merger> plan_mergers(const Parts& parts) {
    std::vector<uint> leaves;
    std::vector<vec3> centers;
    for (uint part = 0; part < parts.parts.size(); ++part) {
        if (!is_leaf_like(parts.parts[part])) continue;
        leaves.push_back(part);
        centers.emplace_back(parts.parts[part].center);
    }
    // Each pair is offered by its first member. A group holds a few thousand parts at most.
    std::vector<Merger> candidates;
    std::vector<std::pair<float, uint>> nearest;
    for (std::size_t one = 0; one < leaves.size(); ++one) {
        nearest.clear();
        for (std::size_t other = one + 1; other < leaves.size(); ++other) {
            const vec3 gap = centers[other] - centers[one];
            const std::pair entry(glm::dot(gap, gap), leaves[other]);
            if (nearest.size() == neighbours_considered) {
                if (entry.first >= nearest.back().first) continue;
                nearest.pop_back();
            }
            nearest.insert(std::ranges::upper_bound(nearest, entry), entry);
        }
        for (const auto& [distance, other] : nearest) candidates.push_back(merge(parts, leaves[one], other));
    }
    std::ranges::stable_sort(candidates, {}, &Merger::error);

    std::vector<Merger> mergers;
    std::vector<bool> taken(parts.parts.size());
    for (const Merger& candidate : candidates) {
        if (taken[candidate.kept] || taken[candidate.dropped]) continue;
        taken[candidate.kept] = taken[candidate.dropped] = true;
        mergers.push_back(candidate);
    }
    return mergers;
}

}  // namespace oriel
