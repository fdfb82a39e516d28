// An entity's keys along the scene's clock.
#pragma once

#include "editor/document.h"

namespace oriel::editor {

/// Draws a row with a mark for each key of each track. A click or a drag moves the clock, which catches on the keys.
void draw_timeline(Document& document, const Json& tracks);

}  // namespace oriel::editor
