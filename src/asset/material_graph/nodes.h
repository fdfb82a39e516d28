// The types of node and output that a material graph can have, each with its GLSL.
//
// In the code, {a} to {d} are the inputs, {da} to {dd} their changes from one pixel to the next along {axis}, and
// {a_right}, {a_down} and so on those along each axis. {v} is the node's own value, {T} its type and {n} its option.
// A colour ramp also has {ramp} and {ramp_slope}, which follow from its stops.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/math.h"

namespace oriel::graph {

/// A component count that is inferred from the inputs. All such inputs of one node have the same count, or are scalars.
constexpr uint any_size = 0;

struct Socket {
    std::string_view name;
    uint size = any_size;
    std::string_view otherwise;  // the default value as JSON; empty if the input is required
};

struct NodeType {
    std::string_view name;
    std::vector<Socket> inputs;
    uint size = any_size;
    std::string_view value;
    std::string_view change;  // GLSL for the screen-space derivative of `value`; empty if that is 0
    std::string_view shared;  // GLSL for a value that `value` and `change` may use, as {w}
    bool needs_pixel = false;
    std::string_view shared_type = "vec4";
};

std::span<const NodeType> node_types();

/// Returns the values that a graph can name without a node, such as the time. They have no inputs.
std::span<const NodeType> built_in_values();

struct OutputType {
    std::string_view name;
    uint size = 1;
    std::string_view statement;  // GLSL for the surface function, with the value as {}; empty for the offset
    bool is_lobe = false;
};

std::span<const OutputType> output_types();

// These return the node types, built-in values and outputs of post-process graphs.
std::span<const NodeType> post_node_types();
std::span<const NodeType> post_built_in_values();
std::span<const OutputType> post_output_types();

}  // namespace oriel::graph
