#include "asset/cook/lod/thinning.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

constexpr uint most_leaf_triangles = 4;
constexpr std::size_t neighbours_considered = 6;

IslandMerge merge(const Islands& islands, uint one, uint other) {
    if (islands.islands[one].area < islands.islands[other].area) std::swap(one, other);
    const Islands::Island &kept = islands.islands[one], &dropped = islands.islands[other];
    const double share = dropped.area / (kept.area + dropped.area);
    const dvec3 gap = dropped.center - kept.center;
    // The dropped island's area moves most of the way across the gap, and the two need not lie alike.
    const double error = glm::length(gap) * (1 - share) + std::sqrt(dropped.area) / 2;
    return {one, other, gap * share, float(error)};
}

}  // namespace

bool is_leaf_like(const Islands::Island& island) {
    return island.loose && island.triangle_count <= most_leaf_triangles;
}

std::vector<IslandMerge> plan_merges(const Islands& islands) {
    std::vector<uint> leaves;
    std::vector<vec3> centers;
    for (uint island = 0; island < islands.islands.size(); ++island) {
        if (!is_leaf_like(islands.islands[island])) continue;
        leaves.push_back(island);
        centers.emplace_back(islands.islands[island].center);
    }
    // Each pair is offered by its first member. A group holds a few thousand islands at most.
    std::vector<IslandMerge> candidates;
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
        for (const auto& [distance, other] : nearest) candidates.push_back(merge(islands, leaves[one], other));
    }
    std::ranges::stable_sort(candidates, {}, &IslandMerge::error);

    std::vector<IslandMerge> mergers;
    std::vector<bool> taken(islands.islands.size());
    for (const IslandMerge& candidate : candidates) {
        if (taken[candidate.kept] || taken[candidate.dropped]) continue;
        taken[candidate.kept] = taken[candidate.dropped] = true;
        mergers.push_back(candidate);
    }
    return mergers;
}

}  // namespace oriel
