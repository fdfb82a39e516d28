// One row of a form: a label, and a widget that follows from the field's JSON Schema.
#pragma once

#include "editor/json.h"

namespace oriel::editor {

/// Draws a label with its help, and leaves the rest of the line to the next item. A label is dim while its field has
/// the default. Returns whether the user asked for that default.
bool field_label(const std::string& title, const std::string& help, bool is_set = true, bool can_reset = false);

/// Draws the widget for a flag, a choice, a text, a number, a vector or a colour. Returns whether the value changed.
bool edit_value(const Json& schema, Json& value);

/// A value that the schema allows, for a field that has no default.
Json first_value(const Json& schema);

/// Draws numbers side by side, in the width of one item. `speed` is per pixel of a drag; with 0, it follows each
/// number's size.
bool drag_numbers(double* numbers, std::size_t count, double speed = 0, double min = -1e15, double max = 1e15,
                  const std::string& format = "%.6g");

/// The schema of a number, or of a list of up to four numbers.
const Json& loose_schema();

}  // namespace oriel::editor
