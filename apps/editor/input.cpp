#include "editor/input.h"

#include <imgui_internal.h>

#include <algorithm>
#include <vector>

namespace oriel::editor {
namespace {

bool is_modifier(const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_Key && (event.Key.Key & ImGuiMod_Mask_) != 0;
}

bool is_press(const ImGuiInputEvent& event) {
    if (event.Type == ImGuiInputEventType_MouseButton) return event.MouseButton.Down;
    return event.Type == ImGuiInputEventType_Key && event.Key.Down && !is_modifier(event);
}

}  // namespace

void begin_interface_frame() {
    ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
    ImGuiInputEvent* first_held = std::find_if(std::ranges::find_if(queue, is_press), queue.end(), is_modifier);
    const std::vector<ImGuiInputEvent> held(first_held, queue.end());
    queue.shrink(int(first_held - queue.begin()));
    ImGui::NewFrame();
    for (const ImGuiInputEvent& event : held) queue.push_back(event);
}

}  // namespace oriel::editor
