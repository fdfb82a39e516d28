// Overrides, nodes, attachments, tracks, metadata and a host's keys, in the inspector and under the gizmo.
#include "editor/animated_model.h"
#include "editor/commands.h"
#include "editor/in_view.h"

namespace oriel::editor {
namespace {

class Rigged : public InView {
protected:
    Rigged() { folder.write("model.gltf", test::animated_model); }
    void inspect_entity(const char* name) {
        ImGui::GetIO().DisplaySize = {400, 2000};
        select(find(name));
    }
    Json saved(std::size_t index) {
        workspace.save();
        return Json::parse(test::read_text(folder / "scene.json"))["entities"][index];
    }
    void toggle(std::string_view label, int skipped = 0) { ui.click({180, ui.find(label, skipped).y}); }
};

TEST_F(Rigged, AnOverrideAndANodesPoseStartFromTheModelsOwn) {
    open(R"({"name": "hero", "model": "model.gltf"})");
    inspect_entity("hero");
    const Matrix rest = entity.node_matrix("word");
    click("Nodes (0)");
    click("Add entry");
    for (const char* label : {"Position", "Rotation"}) toggle(label, 1);
    EXPECT_THAT(entity.node_matrix("word"), testing::Pointwise(testing::DoubleNear(1e-6), rest));
    ui.click({360, ui.find("Rotation", 1).y});
    ui.type("90");
    ui.press(ImGuiKey_Enter);
    EXPECT_NEAR(entity.node_matrix("word")[1], 1, 1e-6) << "X has turned to Y";
    EXPECT_EQ(saved(1)["nodes"][0]["name"], "word");

    click("Add component...");
    click("Override");
    toggle("Roughness");
    EXPECT_EQ(saved(1)["override"], Json::parse(R"({"roughness": 0.5})"));
    EXPECT_FALSE(ui.shows("Not applied"));
}

TEST_F(Rigged, AnAttachedEntityIsMovedReparentedAndCopiedInItsJointsSpace) {
    open(R"({"name": "hero", "model": "model.gltf", "children": [{"name": "hat"}, {"name": "sword"}]})");
    inspect_entity("sword");
    pick("Attach to", "word");
    EXPECT_EQ(saved(1)["children"][1]["attach_to"], "word");
    ImGui::GetIO().DisplaySize = {816, 616};
    show([this] { viewport.draw({}); });
    drag({0.8, 2, 0}, {1.8, 2, 0});
    const dvec3 place = to_glm(entity.world_position());
    EXPECT_LT(glm::distance(place, dvec3(1, 2, 0)), 0.03);

    const Json attached = saved(1);
    document().remove(find("hat"));
    document().undo();
    workspace.paste(workspace.copy());
    reparent_selection(document(), {});
    EXPECT_LT(glm::distance(to_glm(find("sword 2").world_position()), place), 1e-6);
    choose_entity("sword");
    reparent_selection(document(), find("eye"));
    EXPECT_FALSE(entity.attachment());
    EXPECT_LT(glm::distance(to_glm(entity.world_position()), place), 1e-6);
    document().undo();
    EXPECT_EQ(saved(1), attached);
}

TEST_F(Rigged, MovingAKeyedEntitySetsAKeyAtTheClocksTime) {
    open(R"({"name": "lift", "shape": {}})");
    choose_entity("lift");
    key_selection(document(), {"position"});
    document().set_seconds(2);
    viewport.gizmo.snaps = true;
    drag({0, 0.8, 0}, {0, 3.8, 0});
    EXPECT_EQ(saved(1)["tracks"][0]["keys"], Json::parse(R"([{"value": [0, 0, 0]}, {"time": 2, "value": [0, 3, 0]}])"));
    workspace.play();
    document().set_seconds(1);
    EXPECT_NEAR(find("lift").world_position().y, 1.5, 1e-9);
    workspace.stop();
    EXPECT_EQ(find("lift").world_position().y, 3);
}

TEST_F(Rigged, AKeyedFieldShowsItsPresentValueAndTracksStartValid) {
    open(R"({"name": "lamp", "light": {"intensity": 2}})");
    inspect_entity("lamp");
    ui.click(ui.find("Intensity"), 1);
    click("Set a key at this time");
    document().set_seconds(4);
    ui.settle();
    enter("• Intensity", "10");
    document().set_seconds(1);
    ui.settle();
    EXPECT_TRUE(ui.shows("4 cd"));
    enter("Range", "3");
    EXPECT_EQ(json()["tracks"][0]["keys"].size(), 2u) << "another field sets no key";
    ui.click({171 + (388 - 171) * 0.8f, ui.find("Light intensity").y});
    EXPECT_EQ(document().seconds(), 4);

    if (!ui.shows("Add entry")) click("Tracks (1)");
    click("Add entry");
    EXPECT_EQ(json()["tracks"][1]["keys"], Json::parse(R"([{"time": 4, "value": [0, 0, 0]}])"));
    click("Add entry");
    pick("Property", "Rotation");
    EXPECT_EQ(json()["tracks"][1]["keys"][1], Json::parse(R"({"time": 5, "value": [0, 0, 0, 1]})"));
    EXPECT_FALSE(ui.shows("Not applied"));
}

TEST_F(Rigged, MetadataIsTypedAsJsonAndWhatIsNotValidStaysToBeMended) {
    open(R"({"name": "chest"})");
    inspect_entity("chest");
    const auto type = [&](const char* text) {
        ui.click({380, ui.find("Metadata").y});
        ui.type(text);
        ui.click({200, 1900});
    };
    type(R"({"gold": [1, 2])");
    EXPECT_TRUE(ui.shows("Not applied"));
    EXPECT_EQ(entity.metadata(), "");
    type("}");
    EXPECT_FALSE(ui.shows("Not applied"));
    EXPECT_EQ(saved(1)["metadata"], Json::parse(R"({"gold": [1, 2]})"));
    document().undo();
    ui.settle();
    EXPECT_FALSE(ui.shows("gold"));
}

TEST_F(Rigged, AMonitorsCameraIsPickedItsSizeDraggedAndItsLayersClicked) {
    open(R"({"name": "screen", "capture": {"type": "monitor", "size": [4, 4]}})");
    choose_entity("screen");
    viewport.gizmo.snaps = true;
    drag({0, -2, 0}, {0, -3, 0});
    inspect_entity("screen");
    pick("Camera", "eye");
    EXPECT_EQ(saved(1)["capture"], Json::parse(R"({"type": "monitor", "camera": "eye", "size": [4, 5]})"));
    ui.click({196, ui.find("Visibility layers").y - 5});
    EXPECT_EQ(entity.visibility_layers(), 3u);
}

/// Declarations last as long as their process, so this one gets a process of its own.
TEST(HostKeys, ThatAScenesSchemaDeclaresAreEditedAndSaved) {
    class Session : public Rigged {
    public:
        void TestBody() override {
            Json schema = schema_at("");
            const Json table =
                Json::parse(R"({"x-host": true, "properties": {"amount": {"type": "number", "default": 1}}})");
            Json& entity_keys = schema["properties"]["entities"]["items"]["properties"];
            entity_keys["scatter"]["properties"]["modifiers"]["items"]["properties"]["thin"] = table;
            entity_keys["health"] = table;
            schema["properties"]["settings"]["properties"]["game"] = table;
            folder.write("game.schema.json", schema.dump());
            workspace.open(folder.write("scene.json", R"({"$schema": "game.schema.json", "entities": [{"name": "a"},
                {"name": "b", "scatter": {"genera": [{"shape": {}}]}}]})"));
            finish_loading(workspace);
            inspect_entity("a");
            click("Add component...");
            click("Health");
            enter("Amount", "7");
            EXPECT_EQ(saved(0)["health"]["amount"], 7);
            inspect_entity("b");
            click("Modifiers (0)");
            click("Add modifier...");
            click("Thin");
            enter("Amount", "8");
            EXPECT_EQ(saved(1)["scatter"]["modifiers"][0]["thin"]["amount"], 8);
            SettingsPanel settings(workspace.dialogs);
            show([&] {
                settings.draw(document());
                settings.settle(document());
            });
            click("Game");
            enter("Amount", "9");
            workspace.save();
            EXPECT_EQ(Scene::load(folder / "scene.json").settings().get("game.amount"), "9");
        }
    };
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto run = [] {
        Session().TestBody();
        std::_Exit(testing::Test::HasFailure() ? 1 : 0);
    };
    EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace oriel::editor
