// What a material graph is made of, each kind with its GLSL.
//
// In the code, {a} to {d} are the inputs, {da} to {dd} their changes from one pixel to the next along {axis}, and
// {a_right}, {a_down} and so on those along each axis. {v} is the node's own value, {T} its type and {n} its option.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/math.h"

namespace oriel::graph {

/// A size that follows the inputs: all such of one node have the same, or are single numbers.
constexpr uint any_size = 0;

struct Socket {
    std::string_view name;
    uint size = any_size;
    std::string_view otherwise;  // JSON; empty if it must be given
};

struct NodeType {
    std::string_view name;
    std::vector<Socket> inputs;
    uint size = any_size;
    std::string_view value;
    std::string_view change;  // empty if it is 0
    std::string_view shared;  // a vec4 that both may use, as {w}
    bool needs_pixel = false;
};

std::span<const NodeType> node_types();

/// What a graph can name without a node. They have no inputs.
std::span<const NodeType> built_in_values();

struct OutputType {
    std::string_view name;
    uint size = 1;
    std::string_view statement;  // of the surface's function, with its value as {}; empty for the offset
    bool is_lobe = false;
};

std::span<const OutputType> output_types();

// The same three lists, of a post-process graph.
std::span<const NodeType> post_node_types();
std::span<const NodeType> post_built_in_values();
std::span<const OutputType> post_output_types();

}  // namespace oriel::graph
