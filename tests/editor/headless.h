// Dear ImGui with no window.
#pragma once

#include <imgui_internal.h>

#include <functional>

#include "editor/input.h"
#include "editor/theme.h"

namespace oriel::test {

class Headless {
public:
    explicit Headless(ImVec2 size) {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = size;
        io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
        editor::apply_theme(1);
    }
    ~Headless() { ImGui::DestroyContext(); }
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;

    /// What fills the screen.
    std::function<void()> panel;

    void frame() const {
        editor::begin_interface_frame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
        panel();
        ImGui::End();
        ImGui::Render();
    }

    void settle() const {
        while (!ImGui::GetCurrentContext()->InputEventsQueue.empty()) frame();
        for (int i = 0; i < 3; ++i) frame();
    }
    void point(ImVec2 place) const {
        ImGui::GetIO().AddMousePosEvent(place.x, place.y);
        settle();
    }
    void hold(bool down, int button = 0) const {
        ImGui::GetIO().AddMouseButtonEvent(button, down);
        settle();
    }
    void click(ImVec2 place, int button = 0) const {
        point(place);
        for (const bool down : {true, false}) hold(down, button);
    }
    void drag(ImVec2 from, ImVec2 to) const {
        point(from);
        hold(true);
        for (const float share : {0.5f, 1.f}) point(ImLerp(from, to, share));
        hold(false);
    }
    void press(ImGuiKey key) const {
        for (const bool down : {true, false}) ImGui::GetIO().AddKeyEvent(key, down);
        settle();
    }
    void hold_key(ImGuiKey key, bool down) const {
        ImGui::GetIO().AddKeyEvent(key, down);
        settle();
    }
    void type(const char* text) const {
        ImGui::GetIO().AddInputCharactersUTF8(text);
        settle();
    }

    /// The middle of the first place where a text is drawn, found by the glyphs of the last frame; x is -1 if none.
    ImVec2 find(std::string_view text, int skipped = 0) const {
        ImFontBaked& font = *ImGui::GetIO().Fonts->Fonts[0]->GetFontBaked(15);
        std::vector<ImVec2> corners;
        for (const char* next = text.data(); next != text.data() + text.size();) {
            unsigned letter = 0;
            next += ImTextCharFromUtf8(&letter, next, text.data() + text.size());
            const ImFontGlyph& glyph = *font.FindGlyph(ImWchar(letter));
            if (glyph.Visible) corners.emplace_back(glyph.U0, glyph.V0);
        }
        for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
            const ImVector<ImDrawVert>& vertices = list->VtxBuffer;
            const int length = 4 * int(corners.size());
            for (int start = 0; start + length <= vertices.Size; ++start) {
                int count = 0;
                while (count < length && vertices[start + count].uv == corners[count / 4]) count += 4;
                if (count == length && skipped-- == 0)
                    return (vertices[start].pos + vertices[start + length - 2].pos) / 2;
            }
        }
        return {-1, -1};
    }
    bool shows(std::string_view text) const { return find(text).x >= 0; }
};

}  // namespace oriel::test
