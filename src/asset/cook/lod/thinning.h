// Leaves and blades have no edges to spare, so they are thinned: of two neighbours one goes, and the other takes their
// middle and their area. After Cook et al. 2007, "Stochastic Simplification of Aggregate Detail".
#pragma once

#include "asset/cook/lod/parts.h"

namespace oriel {

/// Whether a part is thinned rather than collapsed.
bool is_leaf_like(const Parts::Part& part);

struct Merger {
    uint kept = 0;
    uint dropped = 0;
    dvec3 shift{0};  // of the kept part
    float error = 0;
};

/// Pairs off leaf-like parts, each at most once, in order of error.
std::vector<Merger> plan_mergers(const Parts& parts);

}  // namespace oriel
