// A viewport that is driven by pointer and keys. It draws no pictures unless a test asks for them.
#pragma once

#include "editor/panels.h"
#include "editor/steps.h"
#include "editor/viewport.h"
#include "support/surroundings.h"

namespace oriel::editor {

inline Engine& editor_engine() {
    static Engine engine({.device = test::test_device(), .validation = true});
    return engine;
}

class InView : public Panels {
protected:
    InView() { ImGui::GetIO().DisplaySize = {816, 616}; }

    /// Opens a scene of these entities, and looks through a camera at `eye` toward the origin.
    void open(const std::string& entities, const std::string& eye = "0, 0, 10") {
        workspace.open(folder.write("scene.json", R"({"entities": [{"name": "eye", "camera": {}, "look_at": [0, 0, 0],
            "position": [)" + eye + "]}, " + entities +
                                                      "]}"));
        finish_loading(workspace);
        ASSERT_THAT(document().placeholders(), testing::IsEmpty());
        show([this] { viewport.draw({}); });
    }
    void choose_entity(const char* name) {
        entity = find(name);
        document().selection.set(entity);
        ui.settle();
    }
    ImVec2 at(const dvec3& point) const { return on_screen(viewport.lens().project(point).value()); }
    /// Drags, and checks that one undo takes all of it back.
    void drag(const dvec3& from, const dvec3& to) {
        const std::uint64_t state = document().history().state();
        const std::string before = entity.to_json();
        ui.drag(at(from), at(to));
        const std::string after = entity.to_json();
        document().undo();
        EXPECT_EQ(document().history().state(), state);
        EXPECT_EQ(entity.to_json(), before);
        document().redo();
        EXPECT_EQ(entity.to_json(), after);
        ui.settle();
    }
    std::vector<std::string> selected_names() {
        std::vector<std::string> names;
        for (const Entity& each : document().selection.all()) names.push_back(each.name());
        return names;
    }

    const test::ScratchFolder folder;
    Preview preview{editor_engine()};
    Viewport viewport{workspace, preview};
};

}  // namespace oriel::editor
