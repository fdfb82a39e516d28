#pragma once

#include <map>

#include "asset/material_graph/material_graph.h"
#include "render/scene/scene_data.h"

namespace oriel {

/// Numbers the material graphs that instances use. Graphs with the same code are one master material.
class GraphMasters {
public:
    /// Counts one more user, and returns the master.
    uint use(const std::shared_ptr<const MaterialGraphData>& graph);
    void release(const MaterialGraphData& graph);

    /// The graph of a master that is in use; null for a built-in one. Throws while there are more graphs than masters.
    std::shared_ptr<const MaterialGraphData> graph_of(uint master) const;

private:
    struct Slot {
        std::shared_ptr<const MaterialGraphData> graph;  // null if it is free
        std::size_t users = 0;
    };

    std::vector<Slot> slots_;
    std::map<std::uint64_t, uint> by_hash_;
};

}  // namespace oriel
