#include "editor/in_view.h"

namespace oriel::editor {
namespace {

TEST_F(InView, TheTextureBrushPaintsAlongADragInOneStepThatSurvivesEditsAndSaving) {
    open(R"({"name": "wall", "shape": {"type": "plane", "size": [4, 1, 4]}, "rotation": [0.7071, 0, 0, 0.7071],
        "material": {"unlit": true, "base_color": [0, 0, 1]}})");
    choose_entity("wall");
    // The red at the middle of the wall, and a metre above that.
    const auto reds = [](const Scene& scene) {
        const Camera camera = Camera{.projection = Projection::orthographic, .height = 4.1}.look_at({0, 0, 5}, {});
        const Settings plain = Settings().set("antialiasing.samples", 1).set("antialiasing.mode", "none");
        const Frame frame = editor_engine().render_still({scene, camera, {41, 41}}, plain, {Output::linear});
        const auto red = [&](std::size_t row) { return frame.views[0].linear[4 * (row * 41 + 20)]; };
        return std::pair(red(20) > 0.4, red(10) > 0);
    };
    viewport.uses_brush = true;
    viewport.brush.set_mode(BrushTool::Mode::texture);
    viewport.brush.resize(3);
    ui.drag(at({-1, 0, 0}), at({1, 0, 0}));
    EXPECT_EQ(reds(document().scene()), std::pair(true, false));
    document().undo();
    EXPECT_EQ(reds(document().scene()), std::pair(false, false));
    document().redo();

    Json keys = Json::parse(entity.to_json());
    keys["material"]["double_sided"] = true;
    document().change(entity, "Edit", [&](Entity& wall) { document().update(wall, keys.dump()); });
    EXPECT_EQ(reds(document().scene()), std::pair(true, false));
    document().scene().save(folder / "painted.json");
    EXPECT_EQ(reds(Scene::load(folder / "painted.json")), std::pair(true, false));
    EXPECT_THAT(editor_engine().take_validation_messages(), testing::IsEmpty());
}

}  // namespace
}  // namespace oriel::editor
