#include <oriel/terrain.h>

#include "cli/textured_model.h"
#include "editor/panels.h"
#include "editor/steps.h"
#include "support/surroundings.h"

namespace oriel::editor {
namespace {

using testing::HasSubstr;

TEST_F(Panels, CopiedEntitiesArriveInAnotherEditorWithTheirChildrenAndPlaces) {
    const test::ScratchFolder folder;
    folder.write("red.png", test::red_png);
    folder.write("chair.gltf", test::textured_model("red.png"));
    workspace.open(
        folder.write("scene.json", R"({"entities": [{"position": [1, 2, 3], "rotation": [0, 0.6, 0, 0.8], "children": [
        {"name": "box", "position": [4, 0, 0], "model": "chair.gltf", "children": [{"name": "lamp", "position": [0, 1, 0], "light": {"range": 3}}]}]}]})"));
    finish_loading(workspace);
    for (const char* name : {"box", "lamp"}) document().selection.add(find(name));
    const std::string text = workspace.copy();

    Workspace other({});
    other.paste(text);
    finish_loading(other);
    const Scene& scene = other.document().scene();
    ASSERT_EQ(scene.entity_count(), 5u);
    EXPECT_EQ(other.document().selection.lead(), scene.find("box 2"));
    EXPECT_TRUE(scene.find("box 2").model());
    EXPECT_EQ(scene.find("lamp").light()->range, 3);
    EXPECT_THAT(scene.find("lamp").world_matrix(),
                testing::Pointwise(testing::DoubleNear(1e-6), find("lamp").world_matrix()));
    other.document().undo();
    EXPECT_FALSE(other.document().is_modified());
}

TEST_F(Panels, APasteKeepsSculptingThatNoFileHoldsAndOutlivesItsOriginal) {
    inspect(R"({"name": "land", "terrain": {"size": [16, 16], "flat_resolution": [17, 17]}})");
    Terrain::of(entity)->raise({.radius = 4}, 2);
    const std::string text = workspace.copy();
    workspace.start_new();
    workspace.paste(text);
    EXPECT_NEAR(Terrain::of(find("land"))->ground_at(0, 0)->height, 2, 0.01);

    EXPECT_THAT(workspace.messages.all().back().text, HasSubstr("only in this editor"));
}

TEST_F(Panels, TextFromASceneFileIsPastedAndOtherTextIsRefused) {
    for (const char* text : {R"({"light": {}} // a lamp)", R"([{"light": {}}])",
                             R"({"format": 1, "entities": [{"light": {}}], "environment": {"file": "gone.hdr"}})"}) {
        workspace.paste(text);
        finish_loading(workspace);
        EXPECT_TRUE(document().selection.lead().value().light()) << text;
        document().undo();
    }
    const std::pair<std::string, const char*> refused[] = {
        {"", "holds no entities"},
        {"dear diary", "holds no entities"},
        {R"([{}, {"lihgt": {}}])", "lihgt"},
        {std::string(100000, '[') + std::string(100000, ']'), "too deeply"}};
    for (const auto& [text, reason] : refused) {
        workspace.messages.attempt([&] { workspace.paste(text); });
        finish_loading(workspace);
        EXPECT_THAT(workspace.messages.all().back().text, HasSubstr(reason));
    }
    EXPECT_FALSE(document().is_modified());
}

}  // namespace
}  // namespace oriel::editor
