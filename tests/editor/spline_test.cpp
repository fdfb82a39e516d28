// The handles of a spline, and the terrain layers that it names.
#include <oriel/terrain.h>

#include "editor/in_view.h"
#include "editor/splines.h"

namespace oriel::editor {
namespace {

class Road : public InView {
protected:
    Road() {
        open(R"({"name": "land", "terrain": {"size": [64, 64], "flat_resolution": [65, 65], "paint_resolution": 64,
                    "layers": [{"name": "grass"}, {"name": "path", "coverage": 0}]}},
                {"name": "road", "position": [0, 0, -6], "rotation": [0, 1, 0, 0], "spline": {"flatten": {}, "points": [
                    {"position": [10, 0, -6]}, {"position": [0, 0, -6]}, {"position": [-10, 0, -6]}]}})",
             "0, 30, 25");
        choose_entity("road");
        viewport.gizmo.snaps = true;
    }
    Json points() const { return json()["spline"]["points"]; }
    dvec3 point(std::size_t index) const {
        return to_glm(entity.world_matrix()) * dvec4(vector_of(points()[index]["position"]), 1);
    }
};

TEST_F(Road, APointFollowsTheUnshapedGroundOrRisesWithShift) {
    document().change(find("land"), "Raise", [](Entity& land) {
        Terrain::of(land)->flatten({.x = 10, .z = 8, .radius = 5, .hardness = 1}, 2);
    });
    document().commit();
    drag({10, 0, 0}, {10, 2, 8});
    EXPECT_LT(glm::distance(point(2), dvec3(10, 2, 8)), 0.01);
    ui.hold_key(ImGuiMod_Shift, true);
    drag({0, 0, 0}, {0, 3, 0});
    EXPECT_LT(glm::distance(point(1), dvec3(0, 3, 0)), 1e-6);
    EXPECT_NEAR(Terrain::of(find("land"))->ground_at(0, 0)->height, 3, 0.1);
    lay_splines_on_ground(document());
    EXPECT_NEAR(point(1).y, 0, 0.01);
    EXPECT_NEAR(point(2).y, 2, 0.01);
}

TEST_F(Road, PointsAreWidenedInsertedAddedAndDeleted) {
    drag({0, 0, 2}, {0, 0, 4});
    EXPECT_EQ(points()[1]["width"], 8);
    drag({5, 0, 0}, {5, 0, -8});
    ASSERT_EQ(points().size(), 4u);
    EXPECT_LT(glm::distance(point(2), dvec3(5, 0, -8)), 0.01);
    EXPECT_EQ(points()[2]["width"], 6);
    ui.click(at({-10 - 2.5 * 15 * viewport.lens().metres_per_pixel({-10, 0, 0}), 0, 0}));
    ASSERT_EQ(points().size(), 5u);
    EXPECT_LT(point(0).x, -11);

    EXPECT_FALSE(viewport.handles.remove_chosen(document()));
    for (const std::size_t left : {4, 3, 2}) {
        ui.click(at(point(0)));
        EXPECT_TRUE(viewport.handles.remove_chosen(document()));
        EXPECT_EQ(points().size(), left);
    }
    ui.click(at(point(0)));
    EXPECT_THROW(viewport.handles.remove_chosen(document()), Error);
    EXPECT_LT(glm::distance(point(1), dvec3(10, 0, 0)), 1e-6);
    document().undo();
    EXPECT_EQ(points().size(), 3u);
}

TEST_F(Road, ItsLayerIsPickedFromAListAndFollowsARenameThatKeepsThePaint) {
    ImGui::GetIO().DisplaySize = {400, 2000};
    select(find("road"));
    click("Add...");
    click("Paint");
    pick("Layer", "path");
    const auto paint_at = [&](const char* name, double z) { return Terrain::of(find("land"))->paint_at(name, 0, z); };
    EXPECT_GT(paint_at("path", 0), 0.9);
    inspect(R"({"name": "weeds", "scatter": {"genera": [{"shape": {}}], "modifiers": [{"mask": {"paint": "path"}}]}})");
    document().change(find("land"), "Paint",
                      [](Entity& land) { Terrain::of(land)->paint("path", {.z = 20, .radius = 5, .hardness = 1}); });

    select(find("land"));
    click("2. path");
    ui.click({380, ui.find("Name").y});
    ui.type("way");
    ui.press(ImGuiKey_Enter);
    EXPECT_FALSE(ui.shows("Not applied"));
    EXPECT_GT(std::min(paint_at("pathway", 0), paint_at("pathway", 20)), 0.9);
    EXPECT_THAT(find("weeds").to_json(), testing::HasSubstr("pathway"));
    document().undo();
    EXPECT_GT(std::min(paint_at("path", 0), paint_at("path", 20)), 0.9);
    EXPECT_THAT(find("weeds").to_json(), testing::Not(testing::HasSubstr("pathway")));
}

}  // namespace
}  // namespace oriel::editor
