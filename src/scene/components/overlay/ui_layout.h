#pragma once

#include "proxy/components/effects.h"
#include "proxy/overlays.h"

namespace oriel::scene {

/// The deepest that elements may lie, the root counted.
constexpr uint max_ui_depth = 16;

/// Lays a checked document out, in pixels. `files` holds its images.
DrawList lay_out(const UiElement& root, const UiState& state, const Font& font, const OverlayFiles& files,
                 std::vector<UiArea>& areas);

}  // namespace oriel::scene
