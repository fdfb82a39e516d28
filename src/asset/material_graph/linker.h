#pragma once

#include <map>

#include "asset/material_graph/json_values.h"
#include "asset/material_graph/material_graph.h"
#include "asset/material_graph/program.h"

namespace oriel::graph {

/// Follows the names in a graph's file, checks sizes and cycles, and puts each node after its inputs.
class Linker {
public:
    /// Checks every node, used or not. `graph` must already have its parameters and textures.
    Linker(const MaterialGraphData& graph, const OrderedJsonCursor& nodes, std::string_view source);

    /// Reads a constant or a reference to a node, and checks that it has `size` components. `size` may be any_size.
    Wire connect(const OrderedJsonCursor& entry, uint size);

    const std::vector<Node>& nodes() const { return nodes_; }

private:
    Wire follow(const OrderedJsonCursor& entry);
    uint resolve(const std::string& name, const OrderedJsonCursor& asker);
    Node make_node(const std::string& name, const OrderedJsonCursor& entry);
    void read_option(Node& node, const OrderedJsonCursor& entry);

    const MaterialGraphData& graph_;
    std::map<std::string, OrderedJsonCursor> written_;
    std::map<std::string, uint> placed_;
    std::vector<std::string> path_;  // the nodes that are waiting for their inputs
    std::vector<Node> nodes_;
    uint lookups_ = 0;
};

}  // namespace oriel::graph
