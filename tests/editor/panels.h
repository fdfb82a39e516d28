// Panels that are driven by pointer and keys, with no window and no device.
#pragma once

#include <gmock/gmock.h>

#include "editor/headless.h"
#include "editor/inspector.h"
#include "editor/workspace.h"

namespace oriel::editor {

class Panels : public testing::Test {
protected:
    /// As the editor does around each frame.
    void show(const std::function<void()>& draw) {
        ui.panel = [this, draw] {
            workspace.advance([] { return true; });
            if (!ImGui::IsAnyItemActive()) document().commit();
            draw();
            if (Workspace::Action action = workspace.dialogs.draw()) workspace.later(std::move(action));
        };
        ui.settle();
    }
    void inspect(const std::string& json) {
        const Scene scene = Scene::parse(R"({"entities": [)" + json + "]}");
        select(document().add_copy(scene.roots().front(), {}, "Add"));
    }
    void select(const Entity& chosen) {
        entity = chosen;
        document().selection.set(entity);
        show([this] {
            inspector.draw(document());
            inspector.settle(document());
        });
    }
    void click(std::string_view text, int skipped = 0) {
        const ImVec2 place = ui.find(text, skipped);
        ASSERT_GE(place.x, 0) << text << " is not shown";
        ui.click(place);
    }
    void enter(std::string_view label, const char* text) {
        ui.click({330, ui.find(label).y});
        ui.type(text);
        ui.press(ImGuiKey_Enter);
    }
    /// From the list beside a label. The list is drawn last.
    void pick(std::string_view label, std::string_view choice) {
        ui.click({330, ui.find(label).y});
        int last = 0;
        while (ui.find(choice, last + 1).x >= 0) ++last;
        click(choice, last);
    }
    /// In the file dialog that is open.
    void choose(const fs::path& file) {
        ui.type(file.c_str());
        ui.press(ImGuiKey_Enter);
    }
    Document& document() { return workspace.document(); }
    Entity find(std::string_view name) { return document().scene().find(name); }
    Json json() const { return Json::parse(entity.to_json()); }

    test::Headless ui{{400, 2000}};
    Workspace workspace{{}};
    Inspector inspector{workspace.dialogs};
    Entity entity;
};

}  // namespace oriel::editor
