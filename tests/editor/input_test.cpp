#include "editor/input.h"

#include <gmock/gmock.h>

#include "editor/headless.h"

namespace oriel::editor {
namespace {

TEST(Input, AKeyHasTheModifiersThatWereHeldWhenItWasPressed) {
    test::Headless screen({100, 100});
    std::vector<ImGuiKeyChord> chords;
    screen.panel = [&] {
        if (ImGui::IsKeyPressed(ImGuiKey_S, false)) chords.push_back(ImGui::GetIO().KeyMods);
    };
    ImGuiIO& io = ImGui::GetIO();
    for (const ImGuiKey key : {ImGuiMod_Ctrl, ImGuiMod_Shift}) io.AddKeyEvent(key, true);
    screen.settle();
    io.AddKeyEvent(ImGuiKey_S, true);
    for (const ImGuiKey key : {ImGuiMod_Shift, ImGuiKey_S, ImGuiMod_Ctrl}) io.AddKeyEvent(key, false);
    screen.press(ImGuiKey_S);
    EXPECT_THAT(chords, testing::ElementsAre(ImGuiMod_Ctrl | ImGuiMod_Shift, ImGuiMod_None));
}

}  // namespace
}  // namespace oriel::editor
