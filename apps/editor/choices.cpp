#include "editor/choices.h"

#include <oriel/terrain.h>

#include "editor/schema.h"

namespace oriel::editor {
namespace {

using Names = std::vector<std::string>;

struct Asker {
    Document& document;
    const Entity& entity;
    const Json& json;
};

Names clip_names(const Asker& asker) {
    Names names;
    if (const std::optional<Model> model = asker.entity.model()) {
        for (const Clip& clip : model->clips()) names.push_back(clip.name);
    }
    return names;
}

template <Names (Model::*List)() const>
Names of_model(const Asker& asker) {
    const std::optional<Model> model = asker.entity.model();
    return model ? (*model.*List)() : Names();
}

Names genus_names(const Asker& asker) {
    Names names;
    for (const Json& genus : value_at(asker.json, "/scatter/genera")) {
        const Json& first = genus.contains("lods") && !genus["lods"].empty() ? genus["lods"][0] : genus;
        const Json type = first.contains("nature") ? field_of(first, "nature", "type") : Json("");
        names.push_back(genus.value("name", type.get<std::string>()));
    }
    return names;
}

Names paint_names(const Asker& asker) {
    Names names;
    for (const Row& row : asker.document.rows()) {
        if (row.kind == Kind::terrain) std::ranges::copy(paint_names_of(row.entity), std::back_inserter(names));
    }
    return names;
}

Names surface_names(const Asker& asker) {
    Names names = {"*"};
    for (const Row& row : asker.document.rows()) {
        if (row.kind == Kind::model || row.kind == Kind::group || row.kind == Kind::scene)
            names.push_back(row.entity.name());
    }
    return names;
}

Names names_with(const Asker& asker, std::string_view component) {
    Names names;
    for (const Row& row : asker.document.rows()) {
        if (row.entity.has_component(component)) names.push_back(row.entity.name());
    }
    return names;
}

Names water_names(const Asker& asker) {
    return names_with(asker, "water");
}

Names parents_node_names(const Asker& asker) {
    const std::optional<Entity> parent = asker.entity.parent();
    return parent && parent->model() ? parent->model()->node_names() : Names();
}

struct NameField {
    std::string_view place;
    Names (*list)(const Asker&);
    bool is_optional = false;
};

constexpr NameField name_fields[] = {
    {"/variant", of_model<&Model::variant_names>, true},
    {"/materials/name", of_model<&Model::material_names>},
    {"/animation/clips/clip", clip_names},
    {"/animation/clips/mask/node", of_model<&Model::node_names>},
    {"/nodes/name", of_model<&Model::node_names>},
    {"/tracks/node", of_model<&Model::node_names>, true},
    {"/attach_to", parents_node_names, true},
    {"/capture/camera", [](const Asker& asker) { return names_with(asker, "camera"); }, true},
    {"/spline/paint/layer", paint_names},
    {"/scatter/modifiers/height/above_water", water_names, true},
    {"/scatter/modifiers/data/above_water", water_names, true},
    {"/scatter/modifiers/only", genus_names, true},
    {"/scatter/modifiers/select/weights", genus_names},
    {"/scatter/modifiers/mask/paint", paint_names, true},
    {"/scatter/modifiers/sample/meshes", surface_names, true},
};

}  // namespace

bool takes_name(std::string_view place) {
    return std::ranges::count(name_fields, place, &NameField::place) > 0;
}

Names names_for(std::string_view place, Document& document, const Entity& entity, const Json& json) {
    const NameField* field = std::ranges::find(name_fields, place, &NameField::place);
    if (field == std::end(name_fields)) return {};
    Names names(field->is_optional ? 1 : 0);
    std::set<std::string> listed = {""};
    for (const std::string& name : field->list({document, entity, json})) {
        if (listed.insert(name).second) names.push_back(name);
    }
    return names;
}

Names paint_names_of(const Entity& terrain) {
    const Json json = Json::parse(Terrain::of(terrain)->to_json());
    Names names;
    for (const char* list : {"/layers", "/masks"}) {
        for (const Json& entry : value_at(json, list)) {
            if (!entry.value("name", "").empty()) names.push_back(entry["name"]);
        }
    }
    return names;
}

}  // namespace oriel::editor
