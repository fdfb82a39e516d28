// What the editor's loop and its user do to a workspace.
#pragma once

#include <gtest/gtest.h>

#include <thread>

#include "editor/workspace.h"

namespace oriel::editor {

inline void finish_loading(Workspace& workspace) {
    while (!workspace.jobs().empty()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        workspace.advance([] { return true; });
    }
}

/// Presses a button of the question that is open, and waits for any load that this starts.
inline void answer(Workspace& workspace, std::string_view label) {
    const Question question = std::exchange(workspace.dialogs, {}).question().value();
    const auto chosen = std::ranges::find(question.answers, label, &Question::Answer::label);
    ASSERT_NE(chosen, question.answers.end()) << question.title;
    if (chosen->action) chosen->action();
    finish_loading(workspace);
}

}  // namespace oriel::editor
