// The names that a text field of an entity can hold, so that they are picked from a list and not typed.
#pragma once

#include "editor/document.h"
#include "editor/json.h"

namespace oriel::editor {

/// `place` is the field's JSON pointer without its indices, such as "/animation/clips/clip", and `json` is the
/// entity's. The list starts with an empty name if the field may be left out.
std::vector<std::string> names_for(std::string_view place, Document& document, const Entity& entity, const Json& json);

/// True if `names_for` lists the names of this field.
bool takes_name(std::string_view place);

/// The names of the layers and masks of a terrain that can be painted.
std::vector<std::string> paint_names_of(const Entity& terrain);

}  // namespace oriel::editor
