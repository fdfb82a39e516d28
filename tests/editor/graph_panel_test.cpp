// Finding nodes, and editing a colour ramp.
#include "editor/graph_canvas.h"
#include "editor/panels.h"
#include "editor/ramp_field.h"

namespace oriel::editor {
namespace {

TEST_F(Panels, ANodeIsFoundByItsNameOrASynonymAndTakesALooseWire) {
    Json graph = Json::parse(R"({"layout": {"position": [0, 0], ".outputs": [200, 0]}})");
    GraphCanvas canvas;
    show([&] { canvas.draw(graph, graph::boxes_of(graph)); });
    const auto add = [&](const char* text, int steps_down) {
        ui.type(text);
        for (int i = 0; i < steps_down; ++i) ui.press(ImGuiKey_DownArrow);
        ui.press(ImGuiKey_Enter);
        return graph["nodes"][canvas.selected];
    };
    for (const auto& [text, steps, type] :
         {std::tuple("FRES", 0, "fresnel"), {"worley", 0, "voronoi"}, {"sine", 1, "cosine"}}) {
        ui.click({20, 200.f + 100.f * float(graph["layout"].size())}, 1);
        EXPECT_EQ(add(text, steps)["type"], type);
    }
    ui.drag(ImVec2(200 - 170, 1000 - 57) + ImVec2(graph::box_width, graph::row_height / 2), {100, 1400});
    EXPECT_EQ(add("ramp", 0), Json::parse(R"({"type": "color_ramp", "value": "position.x"})"));
    EXPECT_EQ(MaterialGraph::parse(graph::to_text(graph)).error(), std::nullopt);
}

TEST_F(Panels, ARampsStopsAreAddedWithoutChangingItAndMovedAndRemoved) {
    Json node = {{"type", "color_ramp"}, {"value", 0}};
    show([&] { edit_ramp(node); });
    ui.click({200, 18});
    EXPECT_EQ(node["stops"][2], Json::parse(R"({"at": 0.5, "color": [0.5, 0.5, 0.5]})"));
    ui.drag({200, 35}, {293, 35});
    EXPECT_NEAR(node["stops"][2]["at"].get<double>(), 0.75, 0.005);
    pick("Between", "Smooth");
    click("Remove the stop");
    EXPECT_EQ(node["stops"].size(), 2u);
    EXPECT_EQ(node["interpolation"], "smooth");
    EXPECT_EQ(MaterialGraph::parse(Json{{"nodes", {{"ramp", node}}}}.dump()).error(), std::nullopt);

    for (const char* broken :
         {R"({"stops": 3})", R"({"stops": [1, {"at": "a"}, {"at": 0, "color": "red"}], "interpolation": 1})"}) {
        node = Json::parse(broken);
        EXPECT_NO_THROW(ui.frame());
    }
}

}  // namespace
}  // namespace oriel::editor
