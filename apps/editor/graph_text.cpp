#include "editor/graph_text.h"

#include <fmt/ranges.h>
#include <oriel/oriel.h>

#include <map>
#include <utility>

namespace oriel::editor::graph {
namespace {

const Json& part(const Json& object, std::string_view key) {
    static const Json nothing = Json::object();
    return object.contains(key) ? object[key] : nothing;
}

bool is_taken(const Json& graph, const std::string& name) {
    return part(graph, "nodes").contains(name) || part(graph, "parameters").contains(name) ||
           part(graph, "textures").contains(name) || vocabulary()["values"].contains(name);
}

std::string unused_name(const Json& graph, const std::string& stem) {
    std::string name = stem;
    for (int number = 2; is_taken(graph, name); ++number) name = fmt::format("{}_{}", stem, number);
    return name;
}

std::vector<Input> inputs_of(const std::string& type, const Json& node) {
    std::vector<Input> inputs;
    for (const auto& [name, socket] : part(part(vocabulary()["nodes"], type), "inputs").items()) {
        const bool is_optional = socket.contains("default") || (type == "combine" && (name == "z" || name == "w"));
        inputs.push_back({name, socket["size"], node.value(name, Json()), is_optional});
    }
    return inputs;
}

Box outputs_box(const Json& graph) {
    Box box{.name = outputs, .role = Role::outputs};
    for (const auto& [name, socket] : vocabulary()["outputs"].items()) {
        constexpr std::string_view common[] = {"base_color", "metallic", "roughness", "emissive", "normal"};
        const Json given = part(graph, "outputs").value(name, Json());
        if (!given.is_null() || std::ranges::count(common, name) > 0)
            box.inputs.push_back({name, socket["size"], given, true});
    }
    return box;
}

void arrange(std::vector<Box>& boxes, const Json& layout) {
    std::map<std::string, std::size_t> columns;
    // Each round moves sources left of their readers. The count of rounds bounds that in a cycle.
    bool moved = true;
    for (std::size_t round = 0; round < boxes.size() && std::exchange(moved, false); ++round) {
        for (auto box = boxes.rbegin(); box != boxes.rend(); ++box) {
            for (const Input& input : box->inputs) {
                const std::string source = source_of(input.given);
                if (source.empty() || columns[source] > columns[box->name]) continue;
                columns[source] = columns[box->name] + 1;
                moved = true;
            }
        }
    }
    std::map<std::size_t, float> bottoms;
    for (Box& box : boxes) {
        const std::size_t column = columns[box.name];
        box.x = -float(column) * (box_width + 40);
        box.y = bottoms[column];
        bottoms[column] += float(box.inputs.size() + 2) * row_height;
        if (!layout.contains(box.name)) continue;
        box.x = layout[box.name].at(0);
        box.y = layout[box.name].at(1);
    }
}

void for_each_reader(Json& graph, const std::string& source,
                     const std::function<void(const Box&, const Input&)>& visit) {
    for (const Box& box : boxes_of(graph)) {
        for (const Input& input : box.inputs) {
            if (source_of(input.given) == source) visit(box, input);
        }
    }
}

}  // namespace

const Json& vocabulary() {
    static const Json words = Json::parse(MaterialGraph::vocabulary());
    return words;
}

std::string source_of(const Json& given) {
    const std::string text = given.is_string() ? given.get<std::string>() : "";
    return text.substr(0, text.find('.'));
}

std::vector<Box> boxes_of(const Json& graph) {
    for (const Json* object : {&graph, &part(graph, "nodes"), &part(graph, "parameters"), &part(graph, "textures"),
                               &part(graph, "outputs"), &part(graph, "layout")}) {
        if (!object->is_object()) throw Error("the graph's file does not have the shape of a graph");
    }
    std::vector<Box> boxes;
    for (const auto& [name, value] : part(graph, "parameters").items()) boxes.push_back({name, Role::parameter});
    for (const auto& [name, node] : part(graph, "nodes").items()) {
        const std::string type = node.value("type", "");
        boxes.push_back({name, Role::node, type, inputs_of(type, node)});
    }
    boxes.push_back(outputs_box(graph));
    for (const auto& [name, value] : vocabulary()["values"].items()) {
        const auto reads_it = [&](const Box& box) {
            return std::ranges::any_of(box.inputs, [&](const Input& input) { return source_of(input.given) == name; });
        };
        if (part(graph, "layout").contains(name) || std::ranges::any_of(boxes, reads_it)) {
            boxes.insert(boxes.begin(), {name, Role::value});
        }
    }
    arrange(boxes, part(graph, "layout"));
    return boxes;
}

std::string add_texture(Json& graph) {
    const std::string name = unused_name(graph, "image");
    graph["textures"][name] = Json::object();
    return name;
}

std::string add_node(Json& graph, const std::string& type) {
    Json node = {{"type", type}};
    if (type == "texture") node["texture"] = add_texture(graph);
    const std::string name = unused_name(graph, type);
    graph["nodes"][name] = node;
    for (const Input& input : inputs_of(type, node)) set_input(graph, name, input.name, nullptr);
    return name;
}

std::string add_parameter(Json& graph, const Json& value) {
    const std::string name = unused_name(graph, "parameter");
    graph["parameters"][name] = value;
    return name;
}

void set_input(Json& graph, const std::string& box, const std::string& input, const Json& given) {
    Json& holder = box == outputs ? graph["outputs"] : graph["nodes"][box];
    holder[input] = given;
    if (!given.is_null()) return;
    holder.erase(input);
    for (const Input& socket : inputs_of(holder.value("type", ""), holder)) {
        if (socket.name == input && !socket.is_optional) holder[input] = input == "share" ? 0.5 : 1.0;
    }
}

void connect(Json& graph, const std::string& source, const std::string& box, const Input& input) {
    const std::string type = part(part(graph, "nodes"), source).value("type", "");
    const Json& words = type.empty() ? part(vocabulary()["values"], source) : part(vocabulary()["nodes"], type);
    // These two follow from their keys, and not from their type.
    const bool is_known = type != "combine" && (type != "color_ramp" || input.size < 3);
    const std::size_t size =
        std::max(is_known ? words.value("size", std::size_t{0}) : 0, part(part(graph, "parameters"), source).size());
    const bool picks = input.size > 0 && size > input.size;
    set_input(graph, box, input.name, picks ? source + std::string(".xyzw", input.size + 1) : source);
}

void place(Json& graph, const std::string& box, float x, float y) {
    graph["layout"][box] = {std::lround(x), std::lround(y)};
}

void remove(Json& graph, const std::string& box) {
    for_each_reader(graph, box,
                    [&](const Box& reader, const Input& input) { set_input(graph, reader.name, input.name, nullptr); });
    for (const char* key : {"nodes", "parameters", "layout"}) {
        if (graph.contains(key)) graph[key].erase(box);
    }
}

void rename(Json& graph, const std::string& box, const std::string& name) {
    if (name.empty() || name.find('.') != std::string::npos)
        throw Error("a name in a graph cannot be empty or hold a dot");
    if (is_taken(graph, name)) throw Error(fmt::format("the graph already has a \"{}\"", name));
    for_each_reader(graph, box, [&](const Box& reader, const Input& input) {
        set_input(graph, reader.name, input.name, name + input.given.get<std::string>().substr(box.size()));
    });
    for (const char* key : {"nodes", "parameters", "layout"}) {
        if (!part(graph, key).contains(box)) continue;
        Json renamed = Json::object();
        for (const auto& [old_name, value] : graph[key].items()) renamed[old_name == box ? name : old_name] = value;
        graph[key] = renamed;
    }
}

std::string to_text(const Json& graph) {
    std::vector<std::string> lines;
    for (const auto& [key, value] : graph.items()) {
        std::vector<std::string> entries;
        for (const auto& [name, entry] : value.items())
            entries.push_back(fmt::format("    {}: {}", Json(name).dump(), entry.dump()));
        const bool is_spread = value.is_object() && !value.empty();
        lines.push_back(fmt::format("  {}: {}", Json(key).dump(),
                                    is_spread ? fmt::format("{{\n{}\n  }}", fmt::join(entries, ",\n")) : value.dump()));
    }
    return fmt::format("{{\n{}\n}}\n", fmt::join(lines, ",\n"));
}

}  // namespace oriel::editor::graph
