// Thinning foliage. Leaves and blades of grass have no edges to spare, so of two neighbours one is removed, and the
// other moves between them and takes the area of both. After Cook et al. 2007, "Stochastic Simplification of Aggregate
// Detail".
#pragma once

#include "asset/cook/lod/islands.h"

namespace oriel {

/// True if an island is simplified by thinning rather than by edge collapse.
bool is_leaf_like(const Islands::Island& island);

struct IslandMerge {
    uint kept = 0;
    uint dropped = 0;
    dvec3 shift{0};  // how far the kept island moves
    float error = 0;
};

/// Pairs up leaf-like islands, each at most once. The pairs are sorted by error.
std::vector<IslandMerge> plan_merges(const Islands& islands);

}  // namespace oriel
