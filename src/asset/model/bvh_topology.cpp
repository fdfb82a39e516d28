#include "asset/model/bvh_topology.h"

#include <bit>

#include "base/error.h"

namespace oriel {

uint leaf_count_of(uint node) {
    return std::popcount(node & 0xffff);
}

uint child_count_of(uint node) {
    return std::popcount(node >> 16);
}

std::vector<uint> level_starts(const BvhTopology& tree) {
    std::vector<uint> starts{0};
    std::size_t leaves = 0;
    for (std::size_t end = std::min<std::size_t>(tree.nodes.size(), 1); end > starts.back();) {
        if (end > tree.nodes.size() || starts.size() > max_bvh_levels) fail("its BVH lacks nodes, or is too deep");
        const uint first = starts.back();
        starts.push_back(uint(end));
        for (uint index = first; index < starts.back(); ++index) {
            const uint node = tree.nodes[index];
            const uint firsts = node & 0xff;
            const bool slots_clash = (node >> 8 & 0xff & ~firsts) != 0 || (node >> 16 & firsts) != 0;
            if (node == 0 || node >> 24 != 0 || slots_clash) fail("a node of its BVH is malformed");
            leaves += leaf_count_of(node);
            end += child_count_of(node);
        }
    }
    if (starts.back() != tree.nodes.size() || leaves != tree.leaves.size()) fail("the counts of its BVH do not agree");
    return starts;
}

}  // namespace oriel
