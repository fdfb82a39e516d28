#pragma once

#include <vector>

#include "asset/model/bvh_topology.h"

namespace oriel {

/// A thing to put in a BVH, with its box.
struct BvhItem {
    vec3 low{0};
    uint leaf = 0;  // what BvhTopology::leaves is to hold for it
    vec3 high{0};
    uint padding = 0;
};

/// Builds a tree on all cores. The result depends only on the items and their order. Their boxes must be finite.
BvhTopology build_bvh(std::vector<BvhItem> items);

}  // namespace oriel
