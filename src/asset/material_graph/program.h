// A material graph once it is checked, and the GLSL that follows from it.
#pragma once

#include <string>

#include "asset/material_graph/nodes.h"

namespace oriel::graph {

/// What flows into a socket.
struct Wire {
    static constexpr uint constant = ~0u;

    uint node = constant;
    std::string swizzle;  // of the letters xyzw; empty takes all
    vec4 value{0};        // of a constant
    uint size = 1;
    uint widened = 1;  // the size that the socket wants; above `size`, a single number fills it
};

struct Node {
    std::string name;  // for messages only
    const NodeType* type = nullptr;
    std::vector<Wire> inputs;  // only of earlier nodes
    uint size = 1;
    uint option = 0;  // octaves, or the place of a parameter or a texture among the material's values
};

struct Output {
    const OutputType* type = nullptr;
    Wire wire;
};

/// For each node, whether any of the outputs depends on it.
std::vector<bool> nodes_behind(std::span<const Node> nodes, std::span<const Output> outputs);

// The bodies of the functions of render/scene/graph/generated.glsl. `is_mask` says whether the alpha is tested.
std::string surface_code(std::span<const Node> nodes, std::span<const Output> outputs);
std::string alpha_code(std::span<const Node> nodes, const Output& alpha, bool is_mask);
std::string offset_code(std::span<const Node> nodes, const Output& offset);

}  // namespace oriel::graph
