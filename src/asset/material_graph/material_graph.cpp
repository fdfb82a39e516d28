#include "asset/material_graph/material_graph.h"

#include <xxhash.h>

#include <algorithm>

#include "asset/material_graph/linker.h"
#include "base/json.h"

namespace oriel {
namespace {

using graph::GraphOutput;

constexpr double largest_offset = 1e6;

MaterialGraphData::Texture read_texture(const std::string& name, const OrderedJsonCursor& entry) {
    if (entry.json().is_string()) return {.name = name, .file = std::string(entry.text())};
    entry.allow_only({"file", "srgb", "wrap", "filter"});
    const auto wrap = Wrap(entry["wrap"].choice({"repeat", "clamp", "mirror"}));
    const Filter filter = entry["filter"].choice({"linear", "nearest"}) == 0 ? Filter::linear : Filter::nearest;
    return {name, std::string(entry["file"].text("")), entry["srgb"].boolean(true), {wrap, wrap, filter, filter}};
}

void check_format(const OrderedJsonCursor& root) {
    if (const uint format = root["format"].integer_between(1, ~0u, 1); format > material_graph_format) {
        root.fail("the graph has format {}, but this version reads up to {}", format, material_graph_format);
    }
}

void read_values(MaterialGraphData& result, const OrderedJsonCursor& root, std::string_view source) {
    for (const auto& [name, entry] : graph::named_members(root["parameters"], "parameter", source)) {
        MaterialGraphData::Parameter& parameter = result.parameters.emplace_back(name);
        parameter.size = graph::read_numbers(entry, parameter.value);
    }
    for (const auto& [name, entry] : graph::named_members(root["textures"], "texture", source)) {
        result.textures.push_back(read_texture(name, entry));
    }
}

MaterialGraphData read_settings(const OrderedJsonCursor& root, std::string_view source) {
    check_format(root);
    if (root["stage"]) root.fail("has a \"stage\", and so is a post-process graph; list it in post.materials");
    root.allow_only({"format", "blending", "alpha_cutoff", "double_sided", "unlit", "max_offset", "parameters",
                     "textures", "nodes", "outputs", "layout"});
    MaterialGraphData result{.blending = Blending(root["blending"].choice({"opaque", "alpha", "additive"})),
                             .double_sided = root["double_sided"].boolean(false),
                             .unlit = root["unlit"].boolean(false),
                             .max_offset = float(root["max_offset"].number_between(0, largest_offset, 0))};
    if (root["alpha_cutoff"]) result.alpha_cutoff = float(root["alpha_cutoff"].number_between(0, 1, 0));
    read_values(result, root, source);
    return result;
}

void allow_only(const OrderedJsonCursor& outputs, std::span<const graph::OutputType> types) {
    std::vector<std::string> names;
    for (const graph::OutputType& type : types) names.emplace_back(type.name);
    outputs.allow_only(names);
}

/// The alpha and the offset decide what every view covers, shadow maps too. Returns whether it depends on the time.
bool check_shape(std::span<const graph::Node> nodes, const GraphOutput& output, const OrderedJsonCursor& entry) {
    const std::vector<bool> used = graph::nodes_behind(nodes, {&output, 1});
    bool moves = false;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (!used[index]) continue;
        const graph::NodeType& type = *nodes[index].type;
        if (type.needs_pixel && (output.type->name == "offset" || type.name == "normal_map")) {
            entry.fail("cannot depend on \"{:.100}\", which is known only once a pixel is shaded", nodes[index].name);
        }
        moves = moves || type.name == "time";
    }
    return moves;
}

void add_shape(MaterialGraphData& result, std::span<const graph::Node> nodes, const GraphOutput& output,
               const OrderedJsonCursor& entry) {
    result.shape_moves |= check_shape(nodes, output, entry);
    if (output.type->name == "offset") {
        if (result.max_offset == 0) entry.fail("needs \"max_offset\", the most metres that it may move a vertex");
        result.offset_code = graph::offset_code(nodes, output);
        return;
    }
    if (!result.alpha_cutoff && result.blending == Blending::opaque) {
        entry.fail("has no effect unless the graph has an \"alpha_cutoff\" or a \"blending\"");
    }
    result.alpha_code = graph::alpha_code(nodes, output, result.alpha_cutoff.has_value());
}

}  // namespace

MaterialGraphData parse_material_graph(std::string_view json, std::string_view source) {
    const nlohmann::ordered_json document = parse_json(json, source);
    const OrderedJsonCursor root(document, std::string(source));
    MaterialGraphData result = read_settings(root, source);
    graph::Linker linker(result, root["nodes"], source);

    allow_only(root["outputs"], graph::output_types());
    std::vector<GraphOutput> of_surface;
    for (const graph::OutputType& type : graph::output_types()) {
        const OrderedJsonCursor entry = root["outputs"][type.name];
        if (!entry) continue;
        if (type.is_lobe && result.unlit) entry.fail("has no effect in a graph that is unlit");
        const GraphOutput output{&type, linker.connect(entry, type.size)};
        if (type.name == "alpha" || type.name == "offset") add_shape(result, linker.nodes(), output, entry);
        if (!type.statement.empty()) of_surface.push_back(output);
        result.has_lobes |= type.is_lobe;
        result.transmits |= type.name == "transmission";
        result.emits |= type.name == "emissive";
    }
    if (result.offset_code.empty()) result.max_offset = 0;
    result.surface_code = graph::surface_code(linker.nodes(), of_surface);
    const std::string all =
        fmt::format("{}|{}|{}|{}", result.surface_code, result.alpha_code, result.offset_code, result.max_offset);
    result.hash = XXH3_64bits(all.data(), all.size());
    return result;
}

MaterialGraphData parse_post_graph(std::string_view json, std::string_view source) {
    const nlohmann::ordered_json document = parse_json(json, source);
    const OrderedJsonCursor root(document, std::string(source));
    check_format(root);
    if (!root["stage"]) root.fail(R"(a post-process graph needs a "stage": "hdr" or "ldr")");
    root.allow_only({"format", "stage", "parameters", "textures", "nodes", "outputs"});
    MaterialGraphData result{.stage = root["stage"].choice({"hdr", "ldr"}) == 0 ? GraphStage::hdr : GraphStage::ldr};
    read_values(result, root, source);
    graph::Linker linker(result, root["nodes"], source);

    allow_only(root["outputs"], graph::post_output_types());
    std::vector<GraphOutput> outputs;
    for (const graph::OutputType& type : graph::post_output_types()) {
        if (const OrderedJsonCursor entry = root["outputs"][type.name])
            outputs.push_back({&type, linker.connect(entry, type.size)});
    }
    result.surface_code = graph::surface_code(linker.nodes(), outputs);
    result.hash = XXH3_64bits(result.surface_code.data(), result.surface_code.size());
    return result;
}

MaterialData instance_of(const std::shared_ptr<const MaterialGraphData>& graph) {
    MaterialData material{.master = graph->unlit ? MasterMaterial::unlit : MasterMaterial::standard,
                          .alpha_masked = graph->alpha_cutoff.has_value(),
                          .alpha_cutoff = graph->alpha_cutoff.value_or(0.5f),
                          .double_sided = graph->double_sided,
                          .blending = graph->blending,
                          .graph = graph};
    for (const MaterialGraphData::Parameter& each : graph->parameters) material.graph_parameters.push_back(each.value);
    for (const MaterialGraphData::Texture& each : graph->textures) {
        material.graph_textures.push_back({.sampler = each.sampler});
    }
    return material;
}

MaterialData error_material() {
    // The checks lie in the mesh's space, since it may have no texture coordinates, and off its round coordinates.
    static const auto checks = std::make_shared<const MaterialGraphData>(parse_material_graph(R"({
        "unlit": true, "double_sided": true,
        "nodes": {
            "scaled": {"type": "multiply", "a": "object_position", "b": 4},
            "moved": {"type": "add", "a": "scaled", "b": 0.37},
            "cell": {"type": "floor", "value": "moved"},
            "sum": {"type": "dot", "a": "cell", "b": 1},
            "odd": {"type": "modulo", "a": "sum", "b": 2},
            "color": {"type": "mix", "a": [1, 0, 1], "b": [0.1, 0, 0.1], "share": "odd"}
        },
        "outputs": {"base_color": "color"}
    })",
                                                                                              "the error material"));
    MaterialData material = instance_of(checks);
    material.name = "error";
    return material;
}

}  // namespace oriel
