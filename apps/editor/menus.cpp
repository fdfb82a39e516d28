#include "editor/menus.h"

#include <imgui_internal.h>

#include <algorithm>
#include <span>

namespace oriel::editor {
namespace {

/// The paths of the commands agree in their first `skipped` letters.
const Command* draw_level(std::span<const Command> commands, std::size_t skipped, int depth) {
    constexpr int deepest_menu = 2;
    const Command* clicked = nullptr;
    while (!commands.empty()) {
        const Command& first = commands.front();
        const std::size_t slash = depth < deepest_menu ? first.path.find('/', skipped) : std::string::npos;
        std::string label = first.path.substr(skipped, slash - skipped);
        if (label.starts_with('-')) {
            ImGui::Separator();
            label.erase(0, 1);
        }
        std::size_t count = 1;
        if (slash == std::string::npos) {
            const std::string keys = first.keys ? ImGui::GetKeyChordName(first.keys) : "";
            if (ImGui::MenuItem(label.c_str(), keys.c_str(), first.is_checked, first.is_enabled)) clicked = &first;
        } else {
            const std::string menu = first.path.substr(0, slash + 1);
            while (count < commands.size() && commands[count].path.starts_with(menu)) ++count;
            if (ImGui::BeginMenu(label.c_str())) {
                if (const Command* inner = draw_level(commands.first(count), slash + 1, depth + 1)) clicked = inner;
                ImGui::EndMenu();
            }
        }
        commands = commands.subspan(count);
    }
    return clicked;
}

}  // namespace

const Command* draw_menus(const std::vector<Command>& commands) {
    return draw_level(commands, 0, 0);
}

const Command* pressed_command(const std::vector<Command>& commands) {
    const auto found = std::ranges::find_if(commands, [](const Command& command) {
        const bool saves = (command.keys & ~ImGuiMod_Shift) == (ImGuiMod_Ctrl | ImGuiKey_S);
        return command.keys && (saves || !ImGui::GetIO().WantTextInput) && ImGui::IsKeyChordPressed(command.keys);
    });
    return found == commands.end() ? nullptr : &*found;
}

}  // namespace oriel::editor
