#include "editor/placing.h"

#include "editor/commands.h"
#include "editor/keyframes.h"

namespace oriel::editor {
namespace {

void change_material(Document& document, const Entity& entity, const std::function<void(Json&)>& edit) {
    const Json before = live_json(entity);
    Json after = before;
    edit(after);
    in_one_step(document, [&] { document.change_keys(entity, "Change material", before, after); });
    document.selection.set(entity);
}

void give_texture(Json& entity, const std::string& image) {
    // A model keeps the other textures and values of its materials.
    Json& material = entity[entity.contains("shape") || entity.contains("material") ? "material" : "override"];
    if (material.contains("graph") || material.contains("file")) material = Json::object();
    material["base_color_texture"] = image;
}

/// A decal that lies on a surface, upright on a wall, and with its top toward -Z on a floor.
Json decal_on(const Spot& spot, const std::string& image) {
    const dvec3 normal = to_glm(spot.normal);
    const dvec3 up = std::abs(normal.y) > 0.9 ? dvec3(0, 0, -1) : dvec3(0, 1, 0);
    return {{"rotation", json_of(glm::quatLookAt(-normal, up))},
            {"decal", {{"size", {2, 2, 1}}, {"material", {{"base_color", {1, 1, 1}}, {"base_color_texture", image}}}}}};
}

}  // namespace

void place_asset(Workspace& workspace, const fs::path& file, const Spot& spot) {
    const std::optional<AssetKind> kind = asset_kind(file);
    const std::string path = fs::absolute(file).string();
    const std::string name = file.stem().string();
    if (kind == AssetKind::scene) return workspace.insert(name, Json{{"scene", path}}.dump(), spot.position);
    if (kind != AssetKind::image && kind != AssetKind::graph) return workspace.import(file, spot.position);
    const bool is_on_model = spot.entity && spot.entity->alive() && kind_of(*spot.entity) == Kind::model &&
                             !spot.entity->has_component("capture");
    if (kind == AssetKind::image) {
        if (!is_on_model) return workspace.insert(name, decal_on(spot, path).dump(), spot.position);
        return change_material(workspace.document(), *spot.entity, [&](Json& json) { give_texture(json, path); });
    }
    const Json material = {{"graph", path}};
    if (is_on_model)
        return change_material(workspace.document(), *spot.entity, [&](Json& json) { json["material"] = material; });
    const Json sphere = {{"position", {0, 0.5, 0}}, {"shape", {{"type", "sphere"}}}, {"material", material}};
    workspace.insert(name, sphere.dump(), spot.position);
}

}  // namespace oriel::editor
