// What the forms know of fields beyond their schema: when they apply, and under which heading they stand.
#pragma once

#include "editor/json.h"

namespace oriel::editor {

/// False if the other fields of an object leave this one without effect, as a point light does its cones.
/// `object_key` is the key that holds the object, or its list. `properties` is from the object's schema.
bool field_applies(std::string_view object_key, const Json& properties, const Json& object, std::string_view key);

/// The heading that begins at a field of a long object; empty if there is none.
std::string_view heading_at(std::string_view object_key, std::string_view key);

/// The schema of the settings panel: the groups of the settings by subject, with the scene's environment as
/// "sky_image". Groups that the editor does not know come last.
Json settings_by_subject();

/// A short form of a schema's unit, such as "m/s" for "metres a second".
std::string short_unit(const std::string& unit);

}  // namespace oriel::editor
