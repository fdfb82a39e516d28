// Editing the points of a spline.
#pragma once

#include "editor/handles.h"

namespace oriel::editor {

/// A point that continues a list of points, which is not empty, in the direction of its last two.
Json next_spline_point(const Json& points);

/// Adds the handles that move a spline's points, set their widths, and put new points between them and at the ends.
void add_spline_handles(std::vector<Handle>& handles, const Entity& entity, const Json& json, const Lens& lens);

/// Moves each point of the selected splines up or down onto the terrain, as that is without splines. This joins the
/// open step.
void lay_splines_on_ground(Document& document);

/// The level unit vector across a curve at one of its points.
dvec3 across_curve(const std::vector<CurvePoint>& curve, std::size_t index);

}  // namespace oriel::editor
