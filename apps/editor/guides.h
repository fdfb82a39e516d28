// How the picture marks the selection: by an outline, and by lines that show what has no surface.
#pragma once

#include <oriel/frame.h>

#include "editor/document.h"

namespace oriel::editor {

/// How far the guides and the handles of a light are from it.
double guide_reach(const Light& light);
/// The share of that reach at which a spot's inner cone is drawn, so that its handle does not hide that of the range.
constexpr double inner_cone_share = 0.6;

/// Gives a view the selection's outline and guides. Terrain and scatter get the border of their area in place of an
/// outline, which would surround every blade of grass.
void mark_selection(View& view, Document& document);

}  // namespace oriel::editor
