// Changes to the JSON of a material graph, as docs/reference/material-graphs.md describes it.
#pragma once

#include "editor/json.h"

namespace oriel::editor::graph {

/// The name under which the outputs count as one more node. No other name can hold a dot.
inline const std::string outputs = ".outputs";

enum class Role { node, parameter, value, outputs };

struct Input {
    std::string name;
    std::size_t size = 0;  ///< 0 for any.
    Json given;            ///< Null if it is left to its default.
    bool is_optional = false;
};

/// A node, a parameter, a built-in value, or the outputs.
struct Box {
    std::string name;
    Role role = Role::node;
    std::string type;  ///< Of a node.
    std::vector<Input> inputs;
    float x = 0;
    float y = 0;
};

/// The sizes of a box, in the units of the layout.
constexpr float box_width = 140;
constexpr float row_height = 19;

const Json& vocabulary();

/// Lists a graph's boxes. Boxes that "layout" does not place stand in columns, left of what reads them. Throws if the
/// JSON is not a graph.
std::vector<Box> boxes_of(const Json& graph);

/// The name that an input reads, without its suffix; empty for a constant.
std::string source_of(const Json& given);

/// Each of these returns the new box's name. A node starts with constants for the inputs that need something.
std::string add_node(Json& graph, const std::string& type);
std::string add_parameter(Json& graph, const Json& value);
std::string add_texture(Json& graph);

/// Sets an input of a box. Null resets the input to its default, or to a constant if it has none.
void set_input(Json& graph, const std::string& box, const std::string& input, const Json& given);
/// Wires a source to an input. If the source is known to have more numbers than the input takes, the first are picked.
void connect(Json& graph, const std::string& source, const std::string& box, const Input& input);
void place(Json& graph, const std::string& box, float x, float y);
/// Removes a box. The inputs that read it go back to their defaults.
void remove(Json& graph, const std::string& box);
/// Renames a box. Throws if the name is taken or not allowed.
void rename(Json& graph, const std::string& box, const std::string& name);

/// Formats a graph with one line for each node, as people write it.
std::string to_text(const Json& graph);

}  // namespace oriel::editor::graph
