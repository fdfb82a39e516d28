// A validated material graph, and the generation of its GLSL.
#pragma once

#include <string>

#include "asset/material_graph/nodes.h"
#include "asset/material_graph/ramp.h"

namespace oriel::graph {

/// The source of a node's input: another node's output, or a constant.
struct Wire {
    static constexpr uint constant = ~0u;

    uint node = constant;
    std::string swizzle;  // letters from xyzw; empty takes all components
    vec4 value{0};        // the value, if `node` is `constant`
    uint size = 1;
    uint widened = 1;  // the component count that the input wants; a scalar is repeated to fill it
};

struct Node {
    std::string name;  // for messages only
    const NodeType* type = nullptr;
    std::vector<Wire> inputs;  // these refer only to earlier nodes
    uint size = 1;
    uint option = 0;  // a noise's octaves, or the index of a parameter or a texture among the material's values
    Ramp ramp;        // of a colour ramp
};

struct GraphOutput {
    const OutputType* type = nullptr;
    Wire wire;
};

/// Returns, for each node, whether any of the outputs depends on it.
std::vector<bool> nodes_behind(std::span<const Node> nodes, std::span<const GraphOutput> outputs);

// These return the bodies of the functions of render/scene/graph/generated.glsl. `is_mask` is true if alpha is tested.
std::string surface_code(std::span<const Node> nodes, std::span<const GraphOutput> outputs);
std::string alpha_code(std::span<const Node> nodes, const GraphOutput& alpha, bool is_mask);
std::string offset_code(std::span<const Node> nodes, const GraphOutput& offset);

}  // namespace oriel::graph
