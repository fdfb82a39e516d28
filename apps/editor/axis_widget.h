// The world's axes in a corner of the view, which choose the orthographic views.
#pragma once

#include <array>

#include "editor/navigator.h"

namespace oriel::editor {

struct AxisView {
    const char* name;
    dvec3 axis;  ///< From the pivot toward the eye.
    ImGuiKeyChord keys;
};

const std::array<AxisView, 6>& axis_views();

/// Draws the widget in the top right corner. A click on an axis looks along it, and a drag orbits. The label below it
/// names the view, and switches its projection.
void draw_axis_widget(Navigator& navigator, const Lens& lens);

}  // namespace oriel::editor
