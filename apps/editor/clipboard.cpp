#include "editor/clipboard.h"

#include "editor/keyframes.h"
#include "editor/schema.h"

namespace oriel::editor {
namespace {

Json json_of_tree(const Entity& entity) {
    Json json = Json::parse(entity.to_json());
    for (const Entity& child : entity.children()) {
        // What a nested scene has placed is in its holder's keys.
        if (!child.holder()) json["children"].push_back(json_of_tree(child));
    }
    return json;
}

}  // namespace

Copied copy_selection(Document& document) {
    Document holder;
    Json entities = Json::array();
    const std::vector<Row>& rows = document.rows();
    for (std::size_t index = 0; index < rows.size();) {
        const Row& row = rows[index];
        const bool is_selected = document.selection.contains(row.entity);
        index = is_selected ? row.end : index + 1;
        if (!is_selected) continue;
        Entity copy = holder.add_copy(row.entity, {}, "Copy");
        if (row.entity.parent())
            change_space(copy, to_transform(row.entity.world_matrix()), world_from_parent(row.entity));
        entities.push_back(json_of_tree(copy));
    }
    const Json file = {{"format", schema_at("/properties/format/maximum").get<int>()}, {"entities", entities}};
    const std::string text = file.dump(2);
    const bool has_terrain = std::ranges::count(holder.rows(), Kind::terrain, &Row::kind) > 0;
    return {text, holder.scene(), has_terrain || text.find("/(in memory)/") != std::string::npos};
}

std::string scene_of_pasted(std::string_view text) {
    const Json json = parse_users_json(text, /*allow_exceptions=*/false);
    if (!json.is_structured())
        throw Error("the clipboard holds no entities; copy some, or their JSON from a scene file");
    if (!json.contains("entities")) return Json{{"entities", json.is_array() ? json : Json::array({json})}}.dump();
    Json file = {{"entities", json["entities"]}};
    if (json.contains("format")) file["format"] = json["format"];
    return file.dump();
}

}  // namespace oriel::editor
