// One row of a form: a label, and a widget that follows from the field's JSON Schema.
#pragma once

#include "editor/json.h"

namespace oriel::editor {

/// The state of a field, which its label shows.
struct FieldState {
    bool is_set = true;  ///< A label is dim while its field has the default.
    bool can_reset = false;
    bool is_mixed = false;  ///< The selected entities have different values.
    bool can_key = false;   ///< A track can drive it.
    bool is_keyed = false;  ///< A track does.
};
enum class LabelChoice { none, reset, give_to_all, set_key };

/// Draws a label with its help, and leaves the rest of the line to the next item. Returns what the user chose from
/// the label's menu.
LabelChoice field_label(const std::string& title, const std::string& help, const FieldState& state = {});

/// Draws a list to choose a name from, which can be searched if it is long. `list_names` is called only while the list
/// is open. An empty name shows as "(none)". Returns whether the name changed.
bool choose_name(const std::function<std::vector<std::string>()>& list_names, std::string& name);

/// Draws the widget for a flag, a choice, a text, a number, a vector or a colour. Returns whether the value changed.
bool edit_value(const Json& schema, Json& value);

/// Draws a button for each bit of a mask of layers, the lowest first.
bool edit_layers(const Json& schema, Json& value);

/// Angles in degrees about Z, then X, then Y, and the rotation that they give.
dvec3 degrees_of(const dquat& rotation);
dquat rotation_of(const dvec3& degrees);

/// A value that the schema allows, for a field that has no default.
Json first_value(const Json& schema);

/// Draws numbers side by side, in the width of one item. `speed` is per pixel of a drag; with 0, it follows each
/// number's size.
bool drag_numbers(double* numbers, std::size_t count, double speed = 0, double min = -1e15, double max = 1e15,
                  const std::string& format = "%.6g");

/// Draws a label and one number of a tool, which is at least 0.01.
void number_row(const char* title, const char* help, double& number, double speed, double max, const char* format);

/// The schema of a number, or of a list of up to four numbers.
const Json& loose_schema();

}  // namespace oriel::editor
