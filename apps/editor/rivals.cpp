#include "editor/rivals.h"

#include <algorithm>
#include <set>

namespace oriel::editor {
namespace {

const std::set<std::string> rival_groups[] = {{"model", "shape", "nature", "terrain", "scatter", "capture"},
                                              {"heightmap", "noise", "flat_resolution"},
                                              {"file", "grid", "gradient"}};

enum class MaterialWay { keys, graph, file };

MaterialWay way_of(const std::string& key) {
    if (key == "graph" || key == "graph_folder" || key == "parameters" || key == "textures") return MaterialWay::graph;
    return key == "file" ? MaterialWay::file : MaterialWay::keys;
}

bool is_material(const Json& properties) {
    return properties.contains("graph_folder") && properties.contains("lobes");
}

}  // namespace

bool is_ruled_out(const Json& properties, const Json& object, const std::string& key) {
    if (!is_material(properties) || key == "graph" || key == "file") return false;
    return way_of(key) != way_of(object.contains("graph") ? "graph" : object.contains("file") ? "file" : "");
}

bool displaces(const std::string& object_key, const std::string& key, const std::string& other) {
    if (object_key == "material" && (key == "graph" || key == "file")) return true;
    return std::ranges::any_of(rival_groups,
                               [&](const auto& group) { return group.contains(key) && group.contains(other); });
}

void set_key(const Json& properties, Json& object, const std::string& key, const Json& value) {
    if (is_material(properties) && (key == "graph" || key == "file")) object = Json::object();
    if (value.is_null()) {
        object.erase(key);
        return;
    }
    for (const std::set<std::string>& group : rival_groups) {
        if (!group.contains(key)) continue;
        for (const std::string& rival : group) {
            if (rival != key && properties.contains(rival)) object.erase(rival);
        }
    }
    // An entry of "materials" either replaces its material or changes it.
    if (properties.contains("override") && !properties.contains("model") && key != "name")
        object.erase(key == "override" ? "material" : "override");
    object[key] = value;
}

}  // namespace oriel::editor
