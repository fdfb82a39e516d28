#pragma once

#include <map>
#include <string>
#include <vector>

namespace oriel::assimp {

/// The children of each node of a file, by any names that tell the nodes apart. A node may have several parents.
using NodeGraph = std::map<std::string, std::vector<std::string>>;

/// Throws if the graph has a cycle, or if the tree that assimp would unfold it into, by recursion, is past the limits.
/// A child that the graph does not list is ignored.
void check_node_graph(const NodeGraph& graph);

}  // namespace oriel::assimp
