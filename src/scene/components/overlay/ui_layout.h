#pragma once

#include <string>
#include <vector>

#include "proxy/overlays.h"
#include "scene/components/overlay/overlay_files.h"

namespace oriel::scene {

/// How many levels of elements a UI document may have, counting its root.
constexpr uint max_ui_depth = 16;

/// The ids of the elements that the user is acting on. An id is empty if there is no such element.
struct UiState {
    std::string hovered;
    std::string pressed;
    std::string focused;
};

/// The rectangle that an element of a document was given by its layout.
struct UiArea {
    std::string id;
    vec2 corner{0};
    vec2 size{0};
    bool is_button = false;
    bool takes_pointer = false;
    std::string reported_id;  // the element's own id, or else that of its nearest ancestor that has one
};

/// Lays out a document that has been checked, in pixels, and appends its elements to `areas`. `files` holds its images.
DrawList lay_out(const UiElement& root, const UiState& state, const Font& font, const OverlayFiles& files,
                 std::vector<UiArea>& areas);

}  // namespace oriel::scene
