// How the editor looks, and the small widgets that its panels share.
#pragma once

#include <imgui.h>

#include "editor/kinds.h"

namespace oriel::editor {

namespace colors {
constexpr ImU32 accent = IM_COL32(66, 104, 158, 255);
constexpr ImU32 selected = IM_COL32(255, 160, 40, 255);
constexpr ImU32 warning = IM_COL32(226, 192, 120, 255);
constexpr ImU32 error = IM_COL32(240, 138, 128, 255);
constexpr ImU32 nested = IM_COL32(150, 190, 245, 255);  ///< Of what a nested scene has placed.
constexpr ImU32 canvas = IM_COL32(22, 23, 26, 255);
constexpr ImU32 text = IM_COL32(222, 224, 229, 255);
constexpr ImU32 dim_text = IM_COL32(146, 150, 160, 255);
constexpr ImU32 lit = IM_COL32(255, 232, 120, 255);    ///< Of a handle under the pointer.
constexpr ImU32 backdrop = IM_COL32(20, 21, 25, 190);  ///< Behind what is drawn over the view.
constexpr ImU32 axes[] = {IM_COL32(232, 76, 76, 255), IM_COL32(120, 204, 72, 255), IM_COL32(72, 136, 244, 255)};
}  // namespace colors

void apply_theme(float scale);

/// A length in heights of the font, which follows the screen's scale.
inline float em(float count) {
    return ImGui::GetFontSize() * count;
}

ImU32 color_of(Kind kind);
void draw_icon(ImDrawList& list, Kind kind, ImVec2 center, float radius, ImU32 color);

/// "base_color" becomes "Base color".
std::string title_of(std::string_view key);

/// Draws wrapped text as it is, even if it holds format characters.
void wrapped_text(const std::string& text, ImU32 color = colors::text);
/// A row of a list, which shows a user's text as it is.
bool selectable_text(const std::string& text, bool is_selected);
/// A tooltip for the last item.
void explain(const std::string& text);
/// A button that is lit while it is on.
bool toggle_button(const char* label, bool on, const std::string& help);
/// Whether a text holds another, in any case of its ASCII letters.
bool matches(std::string_view text, std::string_view sought);

}  // namespace oriel::editor
