// The JSON Schema of scene files, from which the forms and the defaults of fields follow.
#pragma once

#include "editor/json.h"

namespace oriel::editor {

/// The part of `Scene::schema` at a JSON pointer. The reference lasts until `refresh_schema` finds a change.
const Json& schema_at(std::string_view pointer);
/// The schema of an entity.
const Json& entity_schema();
/// Follows a "$ref", if the schema is one.
const Json& resolved(const Json& schema);

/// Reads the schema again, since loading a scene may have declared a host program's keys.
void refresh_schema();

/// The value of a component's field in an entity's JSON, or else the field's default, or else null.
Json field_of(const Json& entity, const std::string& component, const std::string& field);

}  // namespace oriel::editor
