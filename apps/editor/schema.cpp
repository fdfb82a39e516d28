#include "editor/schema.h"

namespace oriel::editor {
namespace {

struct KnownSchema {
    std::string text = Scene::schema();
    Json json = Json::parse(text);
};

KnownSchema& known_schema() {
    static KnownSchema schema;
    return schema;
}

}  // namespace

const Json& schema_at(std::string_view pointer) {
    return known_schema().json.at(Json::json_pointer(std::string(pointer)));
}

const Json& entity_schema() {
    return schema_at("/properties/entities/items");
}

const Json& resolved(const Json& schema) {
    return schema.contains("$ref") ? schema_at(schema["$ref"].get<std::string>().substr(1)) : schema;
}

void refresh_schema() {
    if (Scene::schema() != known_schema().text) known_schema() = {};
}

Json field_of(const Json& entity, const std::string& component, const std::string& field) {
    if (entity.contains(component) && entity[component].contains(field)) return entity[component][field];
    return resolved(entity_schema().at("properties").at(component)).at("properties").at(field).value("default", Json());
}

}  // namespace oriel::editor
