// The table of commands, from which the menu bar and the keys both follow.
#pragma once

#include <imgui.h>

#include <functional>
#include <string>
#include <vector>

namespace oriel::editor {

struct Command {
    std::string path;  ///< Menus and label, parted by "/". A label that begins with "-" has a line above it.
    ImGuiKeyChord keys = 0;
    std::function<void()> run;
    bool is_enabled = true;
    bool is_checked = false;
};

/// Returns the command that is clicked.
const Command* draw_menus(const std::vector<Command>& commands);

/// The command whose keys were pressed in this frame. While the user types, only those that save count.
const Command* pressed_command(const std::vector<Command>& commands);

}  // namespace oriel::editor
