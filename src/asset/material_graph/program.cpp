// Gradients are carried forward through the nodes by the chain rule, as far as a texture, a noise or a bump needs them.
#include "asset/material_graph/program.h"

#include <fmt/args.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace oriel::graph {
namespace {

constexpr std::string_view letters = "abcd";
constexpr std::string_view axes[] = {"right", "down"};

std::string type_name(uint size) {
    return size == 1 ? "float" : fmt::format("vec{}", size);
}

class Writer {
public:
    /// At a vertex, nothing changes from pixel to pixel, and all is `precise`: each shader must get the same bits.
    Writer(std::span<const Node> nodes, bool at_vertex) : nodes_(nodes), at_vertex_(at_vertex) {}

    std::string statements(std::span<const GraphOutput> outputs, bool is_mask) const {
        const std::vector<bool> used = nodes_behind(nodes_, outputs);
        const std::vector<bool> changing = nodes_with_changes(used);
        std::string text = fmt::format("const bool is_mask = {};\n", is_mask);
        for (uint index = 0; index < nodes_.size(); ++index) {
            if (!used[index]) continue;
            const Node& node = nodes_[index];
            const auto define = [&](std::string_view type, std::string_view suffix, std::string_view code,
                                    std::string_view axis) {
                text += fmt::format("{}{} n{}{} = {};\n", at_vertex_ ? "precise " : "", type, index, suffix,
                                    fill(code, index, axis));
            };
            if (!node.type->shared.empty()) define(node.type->shared_type, "_shared", node.type->shared, "");
            define(type_name(node.size), "", node.type->value, "");
            if (!changing[index]) continue;
            for (const std::string_view axis : axes)
                define(type_name(node.size), fmt::format("_{}", axis), node.type->change, axis);
        }
        return text;
    }

    static std::string value_of(const Wire& wire, std::string_view suffix = "") {
        if (wire.node == Wire::constant) {
            return fmt::format("{}({:.9e})", type_name(wire.widened),
                               fmt::join(&wire.value.x, &wire.value.x + wire.size, ", "));
        }
        return fmt::format("{}(n{}{}{}{})", type_name(wire.widened), wire.node, suffix, wire.swizzle.empty() ? "" : ".",
                           wire.swizzle);
    }

private:
    bool can_change(const Wire& wire) const {
        return !at_vertex_ && wire.node != Wire::constant && !nodes_[wire.node].type->change.empty();
    }

    std::vector<bool> nodes_with_changes(const std::vector<bool>& used) const {
        std::vector<bool> changing(nodes_.size());
        for (std::size_t index = nodes_.size(); index-- > 0;) {
            const NodeType& type = *nodes_[index].type;
            for (std::size_t place = 0; used[index] && place < type.inputs.size(); ++place) {
                const Wire& wire = nodes_[index].inputs[place];
                const std::string name = fmt::format("{{{}_right}}", letters[place]);
                const bool is_read =
                    type.value.find(name) != std::string_view::npos || type.shared.find(name) != std::string_view::npos;
                if (can_change(wire) && (changing[index] || is_read)) changing[wire.node] = true;
            }
        }
        return changing;
    }

    std::string change_of(const Wire& wire, std::string_view axis) const {
        return can_change(wire) ? value_of(wire, fmt::format("_{}", axis)) : type_name(wire.widened) + "(0)";
    }

    std::string fill(std::string_view code, uint index, std::string_view axis) const {
        const Node& node = nodes_[index];
        fmt::dynamic_format_arg_store<fmt::format_context> arguments;
        const auto add = [&](const std::string& name, const std::string& text) {
            arguments.push_back(fmt::arg(name.c_str(), text));
        };
        add("T", type_name(node.size));
        add("v", fmt::format("n{}", index));
        add("w", fmt::format("n{}_shared", index));
        add("n", std::to_string(node.option));
        add("axis", std::string(axis));
        if (!node.ramp.stops.empty()) {
            add("ramp", ramp_code(node.ramp, value_of(node.inputs.front())));
            add("ramp_slope", ramp_slope_code(node.ramp, value_of(node.inputs.front())));
        }
        for (std::size_t place = 0; place < node.inputs.size(); ++place) {
            const std::string letter(1, letters[place]);
            add(letter, value_of(node.inputs[place]));
            add("d" + letter, change_of(node.inputs[place], axis));
            for (const std::string_view each : axes) {
                add(fmt::format("{}_{}", letter, each), change_of(node.inputs[place], each));
            }
        }
        return fmt::vformat(code, arguments);
    }

    std::span<const Node> nodes_;
    bool at_vertex_;
};

}  // namespace

std::vector<bool> nodes_behind(std::span<const Node> nodes, std::span<const GraphOutput> outputs) {
    std::vector<bool> used(nodes.size());
    const auto mark = [&](const Wire& wire) {
        if (wire.node != Wire::constant) used[wire.node] = true;
    };
    for (const GraphOutput& output : outputs) mark(output.wire);
    for (std::size_t index = nodes.size(); index-- > 0;) {
        if (!used[index]) continue;
        for (const Wire& wire : nodes[index].inputs) mark(wire);
    }
    return used;
}

std::string surface_code(std::span<const Node> nodes, std::span<const GraphOutput> outputs) {
    std::string text = Writer(nodes, false).statements(outputs, false);
    for (const GraphOutput& output : outputs) {
        text += fmt::format(fmt::runtime(output.type->statement), Writer::value_of(output.wire)) + ";\n";
    }
    return text + "return;\n";
}

std::string alpha_code(std::span<const Node> nodes, const GraphOutput& alpha, bool is_mask) {
    return fmt::format("{}return graph_bounded({}, 0, 1);\n", Writer(nodes, false).statements({&alpha, 1}, is_mask),
                       Writer::value_of(alpha.wire));
}

std::string offset_code(std::span<const Node> nodes, const GraphOutput& offset) {
    return fmt::format("{}return {};\n", Writer(nodes, true).statements({&offset, 1}, false),
                       Writer::value_of(offset.wire));
}

}  // namespace oriel::graph
