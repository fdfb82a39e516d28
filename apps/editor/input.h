// Hands input to the interface a frame at a time.
#pragma once

namespace oriel::editor {

/// `ImGui::NewFrame`, which reads Ctrl, Shift and Alt as they are after all the events that it takes. Here, a change
/// of theirs that follows a press waits for the next frame, so that a quick Ctrl+Shift+S is not Ctrl+S.
void begin_interface_frame();

}  // namespace oriel::editor
