// The shape of a bounding volume hierarchy (BVH) with eight children a node. It has no boxes: the GPU fits those.
#pragma once

#include <vector>

#include "base/math.h"

namespace oriel {

/// The most levels of nodes in a tree, which bounds the stack of a ray.
constexpr uint max_bvh_levels = 14;

struct BvhTopology {
    /// The nodes, breadth first, so that the children of each follow those of the one before. A node is three masks of
    /// its eight slots: bits 0 to 7 are the slots that hold a leaf, bits 8 to 15 those that hold a second one, and bits
    /// 16 to 23 those that hold a node. Bit i of a slot's number is set if it lies on the high side of axis i.
    std::vector<uint> nodes;
    /// The leaves of each node in turn, in the order of its bits.
    std::vector<uint> leaves;

    bool operator==(const BvhTopology&) const = default;
};

uint leaf_count_of(uint node);
uint child_count_of(uint node);

/// Returns the first node of each level, and then the number of nodes. Throws unless the nodes form one tree of at most
/// `max_bvh_levels` that holds all the leaves.
std::vector<uint> level_starts(const BvhTopology& tree);

}  // namespace oriel
