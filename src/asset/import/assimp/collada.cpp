#include "asset/import/assimp/assimp.h"
#include "asset/import/assimp/collada_checker.h"
#include "asset/import/assimp/convert.h"
#include "asset/import/assimp/node_graph.h"
#include "asset/import/assimp/parse.h"
#include "asset/import/transforms.h"
#include "asset/import/xml.h"
#include "asset/input_limits.h"
#include "base/text_scan.h"

namespace oriel {
namespace {

using xml::Element;

/// An <instance_node> names a node of a library by its id, or else any node or scene by its id or its name.
void add_instance_targets(const std::map<const Element*, std::string>& keys, assimp::NodeGraph& graph) {
    std::set<std::string> targets, library_ids;
    for (const auto& [key, children] : graph) targets.insert(children.begin(), children.end());
    for (const auto& [element, key] : keys) {
        if (element->Parent()->Value() != std::string_view("library_nodes")) continue;
        library_ids.insert(fmt::format("'{}'", xml::attribute(*element, "id")));
    }
    for (const auto& [element, key] : keys) {
        const std::string id = fmt::format("'{}'", xml::attribute(*element, "id"));
        const std::string name = fmt::format("'{}'", xml::attribute(*element, "name"));
        if (targets.contains(id)) graph[id].push_back(key);
        if (name != id && targets.contains(name) && !library_ids.contains(name)) graph[name].push_back(key);
    }
}

assimp::NodeGraph collada_node_graph(Element& root) {
    assimp::NodeGraph graph;
    std::map<const Element*, std::string> keys;
    for (const Element* element : xml::descendants(root)) {
        const std::string_view kind = element->Name();
        const auto parent = keys.find(element->Parent()->ToElement());
        if (kind == "instance_node" && parent != keys.end()) {
            graph[parent->second].push_back(fmt::format("'{}'", xml::target_of(*element, "url")));
        }
        if (kind != "node" && kind != "visual_scene") continue;
        const std::string& key = keys[element] = fmt::format("{} ({})", xml::place(*element), keys.size());
        graph[key];
        if (parent != keys.end()) graph[parent->second].push_back(key);
    }
    add_instance_targets(keys, graph);
    return graph;
}

dmat4 collada_upright(const Element& root) {
    constexpr dmat4 y_up_from_x_up(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    const Element* asset = root.FirstChildElement("asset");
    const std::string_view up =
        without_blanks(xml::text(asset != nullptr ? asset->FirstChildElement("up_axis") : nullptr));
    return up == "Z_UP" ? y_up_from_z_up : up == "X_UP" ? y_up_from_x_up : dmat4(1);
}

}  // namespace

std::unique_ptr<ModelReader> open_collada(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics) {
    if (text_of(file.head()).find('\0') != std::string_view::npos)
        fail("is not a COLLADA file: it is not text in UTF-8");
    auto reader = std::make_unique<EagerReader>(file, options, diagnostics);
    tinyxml2::XMLDocument document;
    Element& root = xml::parse(document, reader->read_own_file(limits::mesh_file_bytes), "COLLADA");
    assimp::remove_flawed_collada_parts(root, diagnostics);
    assimp::check_node_graph(collada_node_graph(root));
    reader->upright = collada_upright(root);
    // assimp scales the root by the file's unit.
    assimp::convert_scene(*assimp::parse(xml::print(document), ".dae"), {}, *reader);
    return reader;
}

}  // namespace oriel
