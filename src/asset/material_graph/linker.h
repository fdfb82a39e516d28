#pragma once

#include <map>

#include "asset/material_graph/entry.h"
#include "asset/material_graph/material_graph.h"
#include "asset/material_graph/program.h"

namespace oriel::graph {

/// Follows the names in a graph's file, checks sizes and cycles, and puts each node after its inputs.
class Linker {
public:
    /// Checks every node, used or not. `graph` has its parameters and textures.
    Linker(const MaterialGraphData& graph, const Entry& nodes, std::string_view source);

    /// `size` may be any_size.
    Wire connect(const Entry& entry, uint size);

    const std::vector<Node>& nodes() const { return nodes_; }

private:
    Wire follow(const Entry& entry);
    uint resolve(const std::string& name, const Entry& asker);
    Node make_node(const std::string& name, const Entry& entry);
    void read_option(Node& node, const Entry& entry);

    const MaterialGraphData& graph_;
    std::map<std::string, Entry> written_;
    std::map<std::string, uint> placed_;
    std::vector<std::string> path_;  // the nodes that are waiting for their inputs
    std::vector<Node> nodes_;
    uint lookups_ = 0;
};

}  // namespace oriel::graph
