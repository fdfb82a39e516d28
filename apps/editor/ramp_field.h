// The widget for the stops of a colour ramp.
#pragma once

#include "editor/json.h"

namespace oriel::editor {

/// Draws the gradient of a `color_ramp` node with a marker for each stop, and the fields of the chosen stop. A click
/// on the gradient adds a stop. Returns whether the node changed.
bool edit_ramp(Json& node);

}  // namespace oriel::editor
