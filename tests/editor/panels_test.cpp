// The panels, driven by pointer and keys, with no window and no device.
#include "editor/panels.h"

#include "editor/fields.h"
#include "editor/gizmo.h"
#include "editor/graph_canvas.h"
#include "editor/graph_panel.h"
#include "editor/outliner.h"
#include "editor/presets.h"
#include "editor/steps.h"
#include "editor/variable.h"
#include "editor/viewport.h"
#include "support/surroundings.h"

namespace oriel::editor {
namespace {

TEST_F(Panels, ATypedNumberIsOneStepAndKeepsAllItsDigits) {
    inspect(R"({"light": {"intensity": 7, "range": 5}})");
    EXPECT_TRUE(ui.shows("5 m"));
    enter("Intensity", "1234.5625");
    EXPECT_EQ(entity.light()->intensity, 1234.5625f);
    document().undo();
    ui.settle();
    EXPECT_EQ(entity.light()->intensity, 7);
    EXPECT_FALSE(ui.shows("1234"));
}

TEST_F(Panels, ARefusedValueStaysBesideItsErrorUntilItIsMended) {
    inspect(R"({"light": {"type": "spot", "inner_cone": 10, "outer_cone": 20}})");
    enter("Inner cone", "30");
    EXPECT_TRUE(ui.shows("Not applied"));
    EXPECT_NEAR(json()["light"]["inner_cone"].get<double>(), 10, 1e-4);
    enter("Outer cone", "40");
    EXPECT_FALSE(ui.shows("Not applied"));
    EXPECT_NEAR(json()["light"]["inner_cone"].get<double>(), 30, 1e-4);
}

TEST_F(Panels, ValidEditsAreSavedBesideAnInvalidOneAndTheSaveSaysWhatItLacks) {
    const test::ScratchFolder folder;
    const fs::path file = folder.write("scene.json", R"({"entities": [{"name": "stones",
        "scatter": {"density": 0.5, "genera": [{"shape": {}}], "modifiers": [{"offset": {}}]}}]})");
    workspace.open(file);
    finish_loading(workspace);
    select(find("stones"));
    click("Add modifier...");
    click("Mask");
    enter("Density", "0.25");
    document().change(entity, "Move", [](Entity& moved) { moved.set_position({4, 0, 0}); });
    workspace.save();
    ui.settle();

    const Json saved = Json::parse(test::read_text(file))["entities"][0];
    EXPECT_EQ(saved["scatter"]["density"], 0.25);
    EXPECT_EQ(saved["scatter"]["modifiers"], Json::parse(R"([{"offset": {}}])"));
    EXPECT_EQ(saved["position"][0], 4);
    EXPECT_THAT(workspace.messages.all().back().text,
                testing::StartsWith("scene.json was written without /scatter/modifiers/1 of \"stones\""));
    EXPECT_TRUE(ui.shows("2. Mask") && ui.shows("Not applied"));

    click("Take it back");
    EXPECT_FALSE(ui.shows("2. Mask"));
    EXPECT_EQ(json()["scatter"]["density"], 0.25);
    workspace.save();
    EXPECT_THAT(workspace.messages.all().back().text, testing::StartsWith("Saved"));
}

TEST_F(Panels, ASettingChangesWhileAnotherIsInvalid) {
    Draft draft;
    bool changed = false;
    show([&] {
        draft.follow(document(), {});
        draft.settle(document(), std::exchange(changed, false));
    });
    draft.json["environment"] = {{"file", "/absent.hdr"}, {"intensity", 2}};
    draft.json["settings"]["bloom"]["enabled"] = true;
    changed = true;
    ui.settle();
    const Json applied = Json::parse(document().scene().to_json());
    EXPECT_EQ(applied["environment"], Json::parse(R"({"intensity": 2})"));
    EXPECT_EQ(document().scene().settings().get("bloom.enabled"), "true");
    EXPECT_THAT(draft.error(), testing::HasSubstr("absent.hdr"));
    EXPECT_EQ(draft.json["environment"]["file"], "/absent.hdr");

    document().undo();
    ui.settle();
    EXPECT_EQ(draft.error(), "");
    EXPECT_EQ(document().scene().settings().get("bloom.enabled"), "false");
}

/// The fields of a schema that are not objects or lists of them.
void list_values(const Json& schema, std::vector<const Json*>& values) {
    if (schema.contains("items") && schema["items"].contains("$ref")) return;
    if (schema.contains("items") && schema["items"].contains("properties")) return list_values(schema["items"], values);
    if (schema.contains("properties")) {
        for (const Json& field : schema["properties"]) list_values(field, values);
    } else if (!schema.contains("$ref") && !schema.contains("additionalProperties") && !schema.contains("x-json")) {
        values.push_back(&schema);
    }
}

TEST_F(Panels, EveryFieldOfTheSchemaHasAWidget) {
    std::vector<const Json*> fields;
    list_values(schema_at(""), fields);
    ASSERT_GT(fields.size(), 400u);
    for (const Json* field : fields) {
        ui.panel = [&] {
            Json value = field->contains("default") ? field->at("default") : first_value(*field);
            EXPECT_FALSE(edit_value(*field, value));
        };
        EXPECT_NO_THROW(ui.frame()) << *field;
    }
}

TEST_F(Panels, TheFileDialogExpandsTheHomeFolder) {
    const test::ScratchFolder folder;
    const test::Variable home("HOME", folder.path());
    show([] {});
    workspace.save_as();
    ui.settle();
    choose("~/level");
    EXPECT_EQ(document().file(), folder / "level.json");
}

TEST_F(Panels, AGraphWithCommentsIsShownAsBoxes) {
    const test::ScratchFolder folder;
    const fs::path file = folder.write("paint.json", R"({"parameters": {"wear": 1}}  // of the paint)");
    inspect(Json{{"shape", Json::object()}, {"material", {{"graph", file.string()}}}}.dump());
    GraphPanel graph(workspace);
    show([&] { graph.draw(); });
    EXPECT_TRUE(ui.shows("Blending"));
}

TEST_F(Panels, BrushesAndNewThingsReachTheGroundUnderWater) {
    const test::ScratchFolder folder;
    workspace.open(
        folder.write("lake.json", R"({"entities": [{"position": [0, 10, 10], "look_at": [0, 0, 0], "camera": {}},
        {"name": "bed", "terrain": {"size": [32, 32], "flat_resolution": [33, 33]}},
        {"position": [0, 4, 0], "water": {"size": [32, 32]}}]})"));
    finish_loading(workspace);
    Engine engine({.device = test::test_device(), .cache_folder = {}});
    Preview preview(engine);
    Viewport viewport(workspace, preview);
    show([&] { viewport.draw({}); });
    EXPECT_LT(glm::length(to_glm(viewport.place_for_new())), 1e-3);

    const Lens lens{.camera = viewport.plain_view().camera, .size = {100, 100}};
    viewport.brush.stroke(document(), lens, {50, 50}, 0, false);
    const Terrain bed = *Terrain::of(find("bed"));
    EXPECT_GT(bed.ground_at(0, 0)->height, 0);
    EXPECT_NEAR(bed.ground_at(0, -4)->height, bed.ground_at(0, 4)->height, 1e-4);
}

TEST_F(Panels, EveryComponentCanBeAddedAsItIsOffered) {
    for (const auto& [key, field] : schema_at("/properties/entities/items/properties").items()) {
        if (field.contains("default") || !(field.contains("properties") || field.contains("$ref")) ||
            key == "animation" || key == "override" || key == "stream")
            continue;
        inspect(key == "shape" ? "{}" : R"({"shape": {}})");
        click("Add component...");
        int last = 0;
        while (ui.find(title_of(key), last + 1).x >= 0) ++last;
        click(title_of(key), last);
        EXPECT_TRUE(json().contains(key) && !ui.shows("Not applied")) << key;
    }
}

TEST_F(Panels, ModifiersAreAddedTunedReorderedAndRemoved) {
    inspect(R"({"scatter": {"genera": [{"shape": {}}], "modifiers": [{"offset": {}}]}})");
    const auto modifiers = [&] { return json()["scatter"]["modifiers"]; };
    click("Add modifier...");
    click("Perlin clip");
    enter("Coverage", "0.25");
    EXPECT_EQ(modifiers(), Json::parse(R"([{"offset": {}}, {"perlin_clip": {"coverage": 0.25}}])"));
    const float side = 21;
    ui.click({392 - 2.5f * side, ui.find("2. Perlin clip").y});
    EXPECT_EQ(modifiers(), Json::parse(R"([{"perlin_clip": {"coverage": 0.25}}, {"offset": {}}])"));
    ui.click({392 - 0.5f * side, ui.find("1. Perlin clip").y});
    EXPECT_EQ(modifiers(), Json::parse(R"([{"offset": {}}])"));
}

TEST_F(Panels, ASettingIsFoundByItsHelpAndChanged) {
    SettingsPanel settings(workspace.dialogs);
    show([&] {
        settings.draw(document());
        settings.settle(document());
    });
    click("Search the settings");
    ui.type("COLOUR SAMPLES");
    EXPECT_FALSE(ui.shows("Shadows"));
    enter("Samples", "3");
    EXPECT_EQ(document().scene().settings().get("antialiasing.samples"), "3");
}

TEST_F(Panels, TheOutlinerReparentsSearchesAndRenames) {
    Outliner outliner(workspace);
    show([&] { outliner.draw(); });
    ui.drag(ui.find("box"), ui.find("floor"));
    EXPECT_EQ(find("box").parent(), find("floor"));
    ui.drag(ui.find("box"), {100, 1000});
    EXPECT_FALSE(find("box").parent());

    click("Search by name");
    ui.type("SU");
    EXPECT_FALSE(ui.shows("floor"));
    click("sun");
    outliner.start_renaming();
    ui.settle();
    ui.type("été ##%s");
    ui.press(ImGuiKey_Enter);
    EXPECT_TRUE(find("été ##%s").light());
    EXPECT_TRUE(ui.shows("été ##%s") && ui.shows("floor"));
}

TEST_F(Panels, AWireIsDrawnFromAPinAndPulledOff) {
    Json graph = Json::parse(R"({"parameters": {"wear": 1}, "layout": {"wear": [0, 0], ".outputs": [200, 0]}})");
    GraphCanvas canvas;
    show([&] { canvas.draw(graph, graph::boxes_of(graph)); });
    // 340 by 114, in the middle.
    const ImVec2 corner(200 - 170, 1000 - 57);
    const ImVec2 roughness = corner + ImVec2(200, 3.5f * graph::row_height);
    ui.drag(corner + ImVec2(graph::box_width, graph::row_height / 2), roughness + ImVec2(50, 0));
    EXPECT_EQ(graph["outputs"], Json::parse(R"({"roughness": "wear"})"));
    ui.drag(roughness, roughness + ImVec2(0, -graph::row_height));
    EXPECT_EQ(graph["outputs"], Json::parse(R"({"metallic": "wear"})"));
}

TEST_F(Panels, HandlesFollowThePointerInTheWorldUnderAnyParent) {
    const Scene scene = Scene::parse(
        R"({"entities": [{"rotation": [0.6, 0, 0, 0.8], "scale": [2, 2, -2], "children": [{"name": "held"}]}]})");
    document().add_copy(scene.roots().front(), {}, "Add");
    document().commit();
    entity = find("held");
    document().selection.set(entity);
    const Lens lens{.camera = {.position = {0, 0, 10}}, .size = {400, 400}};
    const dvec2 middle(200);
    Gizmo gizmo;
    const auto drag = [&](Gizmo::Mode mode, dvec2 from, dvec2 to, bool snaps) {
        gizmo.mode = mode;
        ui.panel = [&] {
            ASSERT_TRUE(gizmo.grab(document(), lens, middle + from));
            gizmo.drag(document(), lens, middle + to, snaps);
        };
        ui.frame();
        const dmat4 world = to_glm(entity.world_matrix());
        document().undo();
        return world;
    };
    const dmat4 start = to_glm(entity.world_matrix());
    const auto expect_near = [](const dmat4& found, const dmat4& expected) {
        for (int i = 0; i < 4; ++i) EXPECT_LT(glm::distance(found[i], expected[i]), 1e-5) << i;
    };
    const double metre = lens.focal_pixels() / 10;
    expect_near(drag(Gizmo::Mode::move, {60, 0}, {60 + 1.3 * metre, 25}, false),
                glm::translate(dmat4(1), {1.3, 0, 0}) * start);
    expect_near(drag(Gizmo::Mode::move, {0, -60}, {9, -60 - 1.3 * metre}, true),
                glm::translate(dmat4(1), {0, 1.5, 0}) * start);
    expect_near(drag(Gizmo::Mode::rotate, {64, -64}, {-60, -64}, true),
                glm::rotate(dmat4(1), pi / 2, {0, 0, 1}) * start);
    expect_near(drag(Gizmo::Mode::scale, {0, 0}, {120, 0}, false), glm::scale(start, dvec3(2)));
}

}  // namespace
}  // namespace oriel::editor
