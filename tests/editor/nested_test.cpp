// Nested scenes in the editor.
#include "editor/commands.h"
#include "editor/extents.h"
#include "editor/in_view.h"

namespace oriel::editor {
namespace {

using testing::ElementsAre;

class Nesting : public InView {
protected:
    Nesting() {
        folder.write(
            "hut.json",
            R"({"entities": [{"name": "wall", "shape": {}, "children": [{"name": "lamp", "position": [0, 2, 0], "light": {}}]},
                                                  {"name": "door", "position": [2, 0, 0], "shape": {}}]})");
        folder.write("tent.json", R"({"entities": [{"name": "cloth", "shape": {}}]})");
    }
    Json saved() {
        document().scene().save(folder / "saved.json");
        return Json::parse(test::read_text(folder / "saved.json"));
    }
    void edit_holder(const std::function<void(Json&)>& edit) {
        const Json before = Json::parse(find("hut").to_json());
        Json after = before;
        edit(after);
        document().change(find("hut"), "Change",
                          [&](Entity& holder) { document().update_keys(holder, before, after); });
        document().commit();
    }
};

TEST_F(Nesting, RemovingOneChangeKeepsTheSculptingAndThePaintOfTheOthers) {
    folder.write("farm.json", R"({"entities": [{"name": "crate", "shape": {}}, {"name": "barn", "shape": {}},
        {"name": "field", "terrain": {"size": [16, 16], "flat_resolution": [17, 17]}}]})");
    open(R"({"name": "hut", "scene": "farm.json"})");
    for (const char* name : {"crate", "barn"}) {
        document().change(find(name), "Paint", [](Entity& box) { paint(box, {.radius = 1, .resolution = 16}); });
    }
    document().change(find("field"), "Raise", [](Entity& field) { Terrain::of(field)->raise({.radius = 4}, 2); });
    document().commit();
    edit_holder([](Json& keys) { keys["changes"].erase(0); });
    EXPECT_FALSE(Json::parse(find("crate").to_json()).contains("material"));
    EXPECT_TRUE(Json::parse(find("barn").to_json()).contains("material"));
    EXPECT_NEAR(Terrain::of(find("field"))->ground_at(0, 0)->height, 2, 0.01);
    EXPECT_EQ(saved()["entities"][1]["changes"].size(), 2u);
}

TEST_F(Nesting, KeysAndNamesFollowAnEntityThatIsMovedOutOrRenamed) {
    open(R"({"position": [3, 0, 0], "rotation": [0, 1, 0, 0], "children": [{"name": "guard", "camera": {},
        "tracks": [{"keys": [{"value": [0, 0, 0]}, {"time": 1, "value": [1, 0, 0]}]}]}]},
        {"name": "screen", "capture": {"type": "monitor", "camera": "guard"}})");
    document().reparent(find("guard"), {});
    document().set_seconds(1);
    EXPECT_NEAR(find("guard").world_position().x, 2, 1e-9);
    document().change(find("guard"), "Rename", [](Entity& guard) { guard.set_name("sentry"); });
    follow_renamed_entity(document(), "guard", "sentry");
    EXPECT_EQ(find("screen").get("capture.camera"), "sentry");
}

TEST_F(Nesting, EditsOfAPlacedSceneAreSavedAsChangesAndUndoneThroughItsReplacement) {
    open("{}");
    std::vector<Json> states = {saved()};
    const auto step = [&](const std::function<void()>& edit) {
        edit();
        finish_loading(workspace);
        document().commit();
        states.push_back(saved());
    };
    step([&] { place_asset(workspace, folder / "hut.json", {.position = {5, 0, 0}}); });
    EXPECT_EQ(states.back()["entities"][2],
              Json::parse(R"({"name": "hut", "position": [5, 0, 0], "scene": "hut.json"})"));
    EXPECT_EQ(kind_of(find("hut")), Kind::scene);
    step([&] { document().move(find("lamp"), "Move", [](Entity& lamp) { lamp.set_position({0, 3, 0}); }); });
    step([&] { document().remove(find("door")); });
    EXPECT_EQ(states.back()["entities"][2]["changes"],
              Json::parse(
                  R"([{"entity": "wall/lamp", "set": {"position": [0, 3, 0]}}, {"entity": "door", "remove": true}])"));
    step([&] { edit_holder([](Json& keys) { keys["changes"].erase(1); }); });
    EXPECT_EQ(find("door").holder(), find("hut"));
    step([&] { document().move(find("door"), "Move", [](Entity& door) { door.set_scale({2, 2, 2}); }); });
    EXPECT_THROW(edit_holder([&](Json& keys) { keys["scene"] = folder / "tent.json"; }), Error)
        << "it has no lamp to change";
    EXPECT_EQ(saved(), states.back());
    step([&] { edit_holder([&](Json& keys) { keys = {{"name", "hut"}, {"scene", folder / "tent.json"}}; }); });
    EXPECT_THROW(find("wall"), Error);
    step([&] { document().remove(find("hut")); });

    for (std::size_t i = states.size() - 1; i-- > 0;) {
        document().undo();
        ASSERT_EQ(saved(), states[i]) << i;
    }
    for (std::size_t i = 1; i < states.size(); ++i) {
        document().redo();
        ASSERT_EQ(saved(), states[i]) << i;
    }
}

TEST_F(Nesting, AHolderIsPlayedDuplicatedAndPastedWithItsChangesAndNothingTwice) {
    open(
        R"({"name": "hut", "scene": "hut.json", "changes": [{"entity": "lamp", "set": {"light": {"range": 7}}}], "children": [{"name": "own"}]})");
    choose_entity("hut");
    Workspace other({});
    other.paste(workspace.copy());
    finish_loading(other);
    EXPECT_EQ(other.document().scene().entity_count(), 3u + 5u);
    EXPECT_EQ(other.document().scene().find("lamp").light()->range, 7);
    duplicate_selection(document());
    Json twin = saved()["entities"][2];
    twin["name"] = "hut";
    EXPECT_EQ(twin, saved()["entities"][1]);

    const Json original = saved();
    workspace.play();
    EXPECT_EQ(saved(), original);
    document().remove(find("door"));
    workspace.stop();
    EXPECT_EQ(saved(), original);
}

TEST_F(Nesting, AClickOrABoxSelectsTheHolderAndASecondClickItsPart) {
    open(R"({"name": "hut", "scene": "hut.json"})");
    EXPECT_THAT(entities_in_rectangle(document(), viewport.lens(), to_glm(at({1, 1, 0})), to_glm(at({3, -1, 0}))),
                ElementsAre(find("hut")));
    for (const char* name : {"hut", "lamp"}) {
        ui.click(at({0, 2, 0}));
        EXPECT_THAT(selected_names(), ElementsAre(name));
    }
}

TEST_F(Nesting, AMissingSceneIsAPlaceholderUntilItIsBack) {
    workspace.open(folder.write("scene.json", R"({"entities": [{"name": "hut", "scene": "shed.json"}]})"));
    finish_loading(workspace);
    const Json before = saved();
    fs::copy(folder / "hut.json", folder / "shed.json");
    document().reload_placeholders();
    EXPECT_EQ(find("door").holder(), find("hut"));
    EXPECT_EQ(saved(), before);
    document().undo();
    EXPECT_EQ(saved(), before);
}

}  // namespace
}  // namespace oriel::editor
