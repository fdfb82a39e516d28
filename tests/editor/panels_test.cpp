// The panels, driven by pointer and keys, with no window and no device.
#include <gmock/gmock.h>

#include "editor/gizmo.h"
#include "editor/graph_canvas.h"
#include "editor/headless.h"
#include "editor/inspector.h"
#include "editor/outliner.h"
#include "editor/presets.h"

namespace oriel::editor {
namespace {

class Panels : public testing::Test {
protected:
    /// As the editor does around each frame.
    void show(const std::function<void()>& draw) {
        ui.panel = [this, draw] {
            workspace.advance([] { return true; });
            if (!ImGui::IsAnyItemActive()) document().commit();
            draw();
        };
        ui.settle();
    }
    void inspect(const std::string& json) {
        const Scene scene = Scene::parse(R"({"entities": [)" + json + "]}");
        entity = document().add_copy(scene.roots().front(), {}, "Add");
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
    Document& document() { return workspace.document(); }
    Entity find(std::string_view name) { return document().scene().find(name); }
    Json json() const { return Json::parse(entity.to_json()); }

    test::Headless ui{{400, 2000}};
    Workspace workspace{{}};
    Inspector inspector{workspace.dialogs};
    Entity entity;
};

TEST_F(Panels, ATypedNumberIsOneStepAndKeepsAllItsDigits) {
    inspect(R"({"light": {"intensity": 7, "range": 5}})");
    EXPECT_TRUE(ui.shows("5 metres"));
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

TEST_F(Panels, EveryComponentCanBeAddedAsItIsOffered) {
    for (const auto& [key, field] : schema_at("/properties/entities/items/properties").items()) {
        if (field.contains("default") || !(field.contains("properties") || field.contains("$ref")) ||
            key == "animation")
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
