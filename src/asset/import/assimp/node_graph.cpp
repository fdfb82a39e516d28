#include "asset/import/assimp/node_graph.h"

#include <algorithm>

#include "asset/input_limits.h"
#include "base/error.h"

namespace oriel::assimp {

void check_node_graph(const NodeGraph& graph) {
    struct Reach {
        std::size_t unvisited_parents = 0;
        double paths = 0;  // from the roots, each of which makes a copy of the node
        std::uint32_t depth = 1;
    };
    std::map<std::string_view, Reach> reach;
    for (const auto& [name, children] : graph) {
        for (const std::string& child : children) ++reach[child].unvisited_parents;
    }
    // Kahn's order visits a node after all its parents, and so never one on a cycle.
    std::vector<NodeGraph::const_iterator> ready;
    for (auto node = graph.begin(); node != graph.end(); ++node) {
        if (reach.try_emplace(node->first, Reach{.paths = 1}).second) ready.push_back(node);
    }
    double copies = 0;
    while (!ready.empty()) {
        const auto& [name, children] = *ready.back();
        ready.pop_back();
        const Reach own = reach[name];
        copies += own.paths;
        if (copies > double(limits::nodes)) fail("is past the limit of {} nodes", limits::nodes);
        if (own.depth > limits::node_depth) fail("nests deeper than the limit of {} nodes", limits::node_depth);
        for (const std::string& child : children) {
            Reach& below = reach[child];
            below = {below.unvisited_parents - 1, below.paths + own.paths, std::max(below.depth, own.depth + 1)};
            const auto listed = graph.find(child);
            if (below.unvisited_parents == 0 && listed != graph.end()) ready.push_back(listed);
        }
    }
    for (const auto& [name, children] : graph) {
        if (reach[name].unvisited_parents > 0) fail("has nodes that form a cycle, at or above {:.80}", name);
    }
}

}  // namespace oriel::assimp
