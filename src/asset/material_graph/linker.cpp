#include "asset/material_graph/linker.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/json.h"
#include "base/spelling.h"

namespace oriel::graph {
namespace {

/// The limit on texture, noise and Voronoi nodes, which take most of the time to compile.
constexpr uint max_lookups = 64;
constexpr uint max_chain = 256;
constexpr uint max_octaves = 12;

const NodeType& parameter_type() {
    static const NodeType type{"parameter", {}, any_size, "{T}(graph_parameter(point, {n}))"};
    return type;
}

template <class Range>
std::vector<std::string> names_of(const Range& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(item.name);
    return names;
}

std::string numbers(uint count) {
    return count == 1 ? "1 number" : fmt::format("{} numbers", count);
}

void widen(Wire& wire, uint size, const OrderedJsonCursor& entry) {
    if (wire.size != size && wire.size != 1) {
        entry.fail("takes {}, but is given {}{}", numbers(size), wire.size,
                   wire.size > size && wire.node != Wire::constant
                       ? fmt::format("; pick some with a suffix such as .{}", std::string_view("xyzw", size))
                       : "");
    }
    wire.widened = size;
}

}  // namespace

Linker::Linker(const MaterialGraphData& graph, const OrderedJsonCursor& nodes, std::string_view source)
    : graph_(graph) {
    const auto add = [&](Node node) {
        const bool is_new = placed_.emplace(node.name, nodes_.size()).second;
        nodes_.push_back(std::move(node));
        return is_new;
    };
    for (const NodeType& type : graph.stage == GraphStage::surface ? built_in_values() : post_built_in_values()) {
        add({std::string(type.name), &type, {}, type.size});
    }
    for (uint index = 0; index < graph.parameters.size(); ++index) {
        const MaterialGraphData::Parameter& parameter = graph.parameters[index];
        if (!add({parameter.name, &parameter_type(), {}, parameter.size, index})) {
            fail("{}: parameter \"{}\": a built-in value has this name", source, parameter.name);
        }
    }
    const auto written = named_members(nodes, "node", source);
    for (const auto& [name, entry] : written) {
        if (placed_.contains(name)) entry.fail("a parameter or a built-in value has this name");
        written_.emplace(name, entry);
    }
    for (const auto& [name, entry] : written) resolve(name, entry);
}

uint Linker::resolve(const std::string& name, const OrderedJsonCursor& asker) {
    if (const auto found = placed_.find(name); found != placed_.end()) return found->second;
    const auto found = written_.find(name);
    if (found == written_.end()) {
        if (std::ranges::count(names_of(graph_.textures), name) != 0)
            asker.fail("\"{:.100}\" is a texture; read it with a node of the type \"texture\"", name);
        std::vector<std::string> known = names_of(nodes_);
        for (const auto& [other, entry] : written_) known.push_back(other);
        asker.fail("no node, parameter or built-in value is called \"{:.100}\"; {}", name, suggest(name, known));
    }
    const OrderedJsonCursor& entry = found->second;
    if (const auto start = std::ranges::find(path_, name); start != path_.end()) {
        entry.fail("depends on itself, in the cycle {:.300} -> {:.100}",
                   fmt::format("{}", fmt::join(start, path_.end(), " -> ")), name);
    }
    if (path_.size() == max_chain) entry.fail("lies more than {} nodes deep", max_chain);
    path_.push_back(name);
    Node node = make_node(name, entry);
    path_.pop_back();
    nodes_.push_back(std::move(node));
    return placed_[name] = uint(nodes_.size() - 1);
}

Wire Linker::follow(const OrderedJsonCursor& entry) {
    Wire wire;
    if (!entry.json().is_string()) {
        wire.size = read_numbers(entry, wire.value);
        return wire;
    }
    const std::string text(entry.text());
    const std::size_t dot = text.find('.');
    wire.node = resolve(text.substr(0, dot), entry);
    wire.size = nodes_[wire.node].size;
    if (dot == std::string::npos) return wire;
    for (const char letter : lower_case(std::string_view(text).substr(dot + 1))) {
        const std::size_t part = std::min(std::string_view("xyzw").find(letter), std::string_view("rgba").find(letter));
        if (part >= wire.size)
            entry.fail("\"{:.100}\" picks a part that is not among its {}", text, numbers(wire.size));
        wire.swizzle += "xyzw"[part];
    }
    if (wire.swizzle.empty() || wire.swizzle.size() > 4) entry.fail("\"{:.100}\" must pick one to four parts", text);
    wire.size = uint(wire.swizzle.size());
    return wire;
}

Wire Linker::connect(const OrderedJsonCursor& entry, uint size) {
    Wire wire = follow(entry);
    widen(wire, size == any_size ? wire.size : size, entry);
    return wire;
}

void Linker::read_option(Node& node, const OrderedJsonCursor& entry) {
    const std::string_view type = node.type->name;
    if (type == "combine") node.size = entry["w"] ? 4 : entry["z"] ? 3 : 2;
    if (type == "noise") node.option = entry["octaves"].integer_between(1, max_octaves, 1);
    if (type == "texture") {
        if (!entry["texture"]) entry.fail("needs \"texture\", the name of one of the graph's textures");
        node.option = uint(graph_.parameters.size()) + entry["texture"].choice(names_of(graph_.textures));
    }
    if (type == "color_ramp") {
        node.ramp = read_ramp(entry);
        node.size = node.ramp.size;
    }
    const bool is_lookup = type == "noise" || type == "voronoi" || type == "texture" || type.starts_with("scene_");
    if (is_lookup && ++lookups_ > max_lookups) {
        entry.fail("a graph has up to {} texture and noise nodes{}", max_lookups,
                   graph_.stage == GraphStage::surface ? "" : ", counting those that read the scene");
    }
}

Node Linker::make_node(const std::string& name, const OrderedJsonCursor& entry) {
    if (!entry["type"]) entry.fail("needs a \"type\"");
    const std::span<const NodeType> types = graph_.stage == GraphStage::surface ? node_types() : post_node_types();
    const NodeType& type = types[entry["type"].choice(names_of(types))];
    std::vector<std::string> keys = names_of(type.inputs);
    keys.emplace_back("type");
    if (type.name == "noise") keys.emplace_back("octaves");
    if (type.name == "texture") keys.emplace_back("texture");
    if (type.name == "color_ramp") keys.insert(keys.end(), {"stops", "interpolation"});
    entry.allow_only(keys);

    Node node{.name = name, .type = &type};
    uint shared_size = 1;
    for (const Socket& socket : type.inputs) {
        const OrderedJsonCursor given = entry[socket.name];
        if (!given && socket.otherwise.empty()) entry.fail("needs the input \"{}\"", socket.name);
        const nlohmann::ordered_json otherwise =
            given ? nlohmann::ordered_json() : nlohmann::ordered_json::parse(socket.otherwise);
        node.inputs.push_back(connect(given ? given : OrderedJsonCursor(otherwise, given.place()), socket.size));
        if (socket.size == any_size && shared_size == 1) shared_size = node.inputs.back().size;
    }
    for (std::size_t place = 0; place < type.inputs.size(); ++place) {
        if (type.inputs[place].size == any_size) widen(node.inputs[place], shared_size, entry[type.inputs[place].name]);
    }
    node.size = type.size == any_size ? shared_size : type.size;
    read_option(node, entry);
    return node;
}

}  // namespace oriel::graph
