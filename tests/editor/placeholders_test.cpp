// Levels whose files are missing, or lie where a model may not read.
#include "editor/placeholders.h"

#include "cli/textured_model.h"
#include "editor/outliner.h"
#include "editor/panels.h"
#include "editor/steps.h"
#include "support/surroundings.h"

namespace oriel::editor {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class BrokenLevel : public Panels {
protected:
    BrokenLevel() {
        folder.write("level/red.png", test::red_png);
        folder.write("textures/red.png", test::red_png);
    }

    void open(const std::string& json) {
        workspace.open(folder.write("level/scene.json", json));
        finish_loading(workspace);
    }
    Json saved() {
        workspace.save();
        return Json::parse(test::read_text(folder / "level/scene.json"));
    }
    std::string question() const { return workspace.dialogs.question().value_or(Question()).text; }

    const test::ScratchFolder folder;
    const fs::path chair = folder.write("level/chair.gltf", test::textured_model("red.png"));
    const fs::path reaching = folder.write("level/reaching.gltf", test::textured_model("../textures/red.png"));
    const std::string textures = fs::canonical(folder.path()) / "textures";
};

TEST_F(BrokenLevel, AMissingModelIsEditedSavedRelinkedAndUndone) {
    open(
        R"({"entities": [{"name": "one", "model": "gone.glb", "tint": [1, 0, 0], "children": [{"name": "lamp", "light": {}}]},
        {"name": "two", "model": "gone.glb"}, {"name": "other", "model": "lost.glb"}]})");
    EXPECT_THAT(workspace.messages.all().back().text, HasSubstr("3 entities could not be loaded"));
    EXPECT_TRUE(find("lamp").light());
    select(find("one"));
    EXPECT_TRUE(ui.shows("Not loaded"));
    document().change(entity, "Move", [](Entity& moved) { moved.set_position({4, 0, 0}); });
    const Json before = saved();
    EXPECT_EQ(before["entities"][0]["model"], "gone.glb");
    EXPECT_EQ(before["entities"][0]["position"], Json::parse("[4, 0, 0]"));
    EXPECT_EQ(before["entities"][0]["tint"], Json::parse("[1, 0, 0]"));

    click("Relink...");
    choose(chair);
    EXPECT_FALSE(ui.shows("Not loaded"));
    EXPECT_THAT(document().placeholders(), testing::ElementsAre(find("other")));
    Json after = before;
    for (const int index : {0, 1}) after["entities"][index]["model"] = "chair.gltf";
    EXPECT_EQ(saved(), after);

    document().undo();
    EXPECT_THAT(document().placeholders(), SizeIs(3));
    EXPECT_EQ(saved(), before);
}

TEST_F(BrokenLevel, APlaceholderIsMendedThroughItsFieldOrOnceItsFileIsBack) {
    open(R"({"entities": [{"name": "one", "model": "gone.gltf"}, {"name": "two", "model": "gone.gltf"}]})");
    select(find("one"));
    ui.click({330, ui.find("Model").y});
    choose(chair);
    EXPECT_THAT(document().placeholders(), testing::ElementsAre(find("two")));
    fs::copy(chair, folder / "level/gone.gltf");
    select(find("two"));
    click("Try again");
    EXPECT_THAT(document().placeholders(), IsEmpty());
}

TEST_F(BrokenLevel, TheOutlinerFindsPlaceholdersAndEachNamesItsBrokenFile) {
    open(R"({"entities": [{"name": "hill", "terrain": {"heightmap": "heights.png"}}, {"name": "fine", "shape": {}},
        {"name": "row", "model": "chair.gltf", "copies": {"file": "places.csv"}}]})");
    EXPECT_EQ(broken_file(find("hill")), folder / "level/heights.png");
    EXPECT_EQ(broken_file(find("row")), folder / "level/places.csv");
    Outliner outliner(workspace);
    show([&] { outliner.draw(); });
    click("Search by name");
    ui.type("placeholder");
    EXPECT_TRUE(ui.shows("hill") && ui.shows("row"));
    EXPECT_FALSE(ui.shows("fine"));
}

TEST_F(BrokenLevel, AMissingSkyAndColourTableBlockNoOtherSetting) {
    open(R"({"environment": {"file": "gone.hdr"}, "settings": {"grade": {"lut": "gone.cube"}}})");
    const Json before = saved();
    Json changed = Json::parse(document().scene().to_json());
    changed["environment"]["intensity"] = 2;
    document().change_surroundings(changed.dump());
    EXPECT_EQ(saved()["environment"], Json::parse(R"({"file": "gone.hdr", "intensity": 2})"));
    document().undo();
    EXPECT_EQ(saved(), before);
    EXPECT_EQ(before["settings"]["grade"]["lut"], "gone.cube");
}

TEST_F(BrokenLevel, OpeningOffersToAllowAFolder) {
    const char* level = R"({"entities": [{"name": "one", "model": "reaching.gltf"}]})";
    open(level);
    EXPECT_THAT(question(), HasSubstr(textures));
    answer(workspace, "Don't allow");
    EXPECT_THAT(document().placeholders(), SizeIs(1));
    open(level);
    answer(workspace, "Allow");
    EXPECT_THAT(document().placeholders(), IsEmpty());
    EXPECT_EQ(document().scene().summary().textures, 1u);
    EXPECT_FALSE(document().is_modified());
}

TEST_F(BrokenLevel, ImportingOffersToAllowAFolder) {
    workspace.import(reaching, {0, 5, 0});
    finish_loading(workspace);
    EXPECT_THAT(question(), HasSubstr(textures));
    EXPECT_FALSE(document().is_modified());
    answer(workspace, "Allow");
    EXPECT_EQ(find("reaching").world_position().y, 5);
}

TEST_F(BrokenLevel, AnEditOffersToAllowAFolderAndIsThenApplied) {
    open(R"({"entities": [{"name": "one", "model": "chair.gltf"}]})");
    select(find("one"));
    click("chair.gltf");
    choose(reaching);
    EXPECT_THAT(question(), HasSubstr(textures));
    EXPECT_EQ(json()["model"], chair.string());
    ui.press(ImGuiKey_Enter);
    EXPECT_EQ(json()["model"], reaching.string());
    EXPECT_FALSE(ui.shows("Not applied"));
}

TEST_F(BrokenLevel, ConfinementHoldsForOpeningImportingAndEditing) {
    folder.write("textures/other.gltf", test::textured_model("red.png"));
    folder.write("textures/sky.hdr",
                 "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x82\x80\x80\x80\x82");
    Workspace confined({.loading = {.confine_to = folder / "level"}});
    const auto expect_refusal = [&](const Workspace::Action& action) {
        confined.messages = {};
        confined.messages.attempt(action);
        finish_loading(confined);
        ASSERT_THAT(confined.messages.all(), SizeIs(1));
        EXPECT_THAT(confined.messages.all().back().text, HasSubstr("outside"));
        EXPECT_FALSE(confined.document().is_modified());
        EXPECT_THAT(confined.dialogs.question().value_or(Question()).title, testing::Not(HasSubstr("Allow")));
    };
    const std::string model = Json{{"model", textures + "/other.gltf"}}.dump();
    for (const fs::path& file : {folder / "textures/other.gltf", folder / "textures/sky.hdr", reaching}) {
        expect_refusal([&] { confined.import(file, {}); });
    }
    expect_refusal([&] {
        Document& edited = confined.document();
        edited.change(edited.scene().find("box"), "Change", [&](Entity& box) { edited.update(box, model); });
    });
    expect_refusal([&] { confined.open(folder.write("level/scene.json", R"({"entities": [)" + model + "]}")); });
}

}  // namespace
}  // namespace oriel::editor
