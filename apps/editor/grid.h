// The grid that shows the scale of the world.
#pragma once

#include <oriel/debug_draw.h>
#include <oriel/loading.h>

#include <vector>

#include "editor/lens.h"

namespace oriel::editor {

struct GridSegment {
    dvec3 from;
    dvec3 to;
    Color color;
};

/// The grid as a lens sees it. It lies at the height 0, or faces a level orthographic view along an axis. Its lines are
/// powers of ten metres apart, and each fades out as its cells become small on the screen.
std::vector<GridSegment> grid_segments(const Lens& lens, UpAxis up = UpAxis::y);

void draw_grid(DebugDraw& lines, const std::vector<GridSegment>& segments, float width_pixels);

}  // namespace oriel::editor
