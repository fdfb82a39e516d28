// The handles of lights, boxes and exclusions. A pixel is 14 mm wide at the origin.
#include <oriel/scatter.h>

#include "editor/exclusions.h"
#include "editor/extents.h"
#include "editor/in_view.h"

namespace oriel::editor {
namespace {

TEST_F(InView, ALightsRangeConesAndSizeFollowTheirHandles) {
    open(R"({"name": "bulb", "light": {"range": 2, "radius": 0.5}},
            {"name": "spot", "look_at": [0, -1, 0], "light": {"type": "spot", "range": 3, "inner_cone": 10, "outer_cone": 30}},
            {"name": "panel", "scale": [5, 5, 5], "light": {"type": "rectangle", "size": [4, 4]}})");
    choose_entity("bulb");
    drag({-2, 0, 0}, {-3.5, 0.4, 0});
    EXPECT_NEAR(entity.light()->range, 3.5, 0.03);
    drag({0, -0.5, 0}, {0, -1, 0});
    EXPECT_NEAR(entity.light()->radius, 1, 0.03);

    choose_entity("spot");
    const auto on_cone = [](double degrees, double reach) {
        return dvec3(-std::sin(glm::radians(degrees)), -std::cos(glm::radians(degrees)), 0) * reach;
    };
    drag(on_cone(30, 3), on_cone(50, 2.5));
    EXPECT_NEAR(glm::degrees(entity.light()->outer_cone_radians), 50, 0.7);
    drag(on_cone(-10, 1.8), on_cone(-80, 2));
    EXPECT_NEAR(glm::degrees(entity.light()->inner_cone_radians), 50, 0.7) << "it stops at the outer cone";
    ui.hold_key(ImGuiMod_Ctrl, true);
    drag({0, -3, 0}, {0, -2.4, 0});
    EXPECT_EQ(entity.light()->range, 2.5);

    choose_entity("panel");
    ui.hold_key(ImGuiMod_Shift, true);
    drag({0, 2, 0}, {0, 3, 0});
    EXPECT_THAT(entity.light()->size, testing::ElementsAre(4, 6));
    EXPECT_EQ(entity.world_position().y, 0);
}

TEST_F(InView, OneFaceOfEachKindOfBoxMovesAndTheOthersStay) {
    open(R"({"rotation": [0, 1, 0, 0], "scale": [2, 2, 2], "children": [
                {"name": "fog", "fog": {"size": [2, 1, 1]}}, {"name": "probe", "probe": {"size": [4, 1, 1]}},
                {"name": "decal", "decal": {"size": [2, 1, 1]}}, {"name": "post", "post_volume": {"size": [2, 1, 1]}},
                {"name": "lake", "water": {"size": [2, 1]}}]})");
    for (const char* name : {"fog", "probe", "decal", "post", "lake"}) {
        choose_entity(name);
        const Bounds before = *extent_of(entity);
        drag({-2, 0, 0}, {-3, 0, 0});
        const Bounds after = *extent_of(entity);
        EXPECT_NEAR(after.min.x, -3, 0.03) << name;
        EXPECT_LT(glm::distance(to_glm(after.max), to_glm(before.max)), 1e-4) << name;
    }
}

TEST_F(InView, EscapeTakesBackTheDragOfAHandle) {
    open(R"({"name": "bulb", "light": {"range": 2}})");
    choose_entity("bulb");
    ui.point(at({-2, 0, 0}));
    ui.hold(true);
    ui.point(at({-4, 0, 0}));
    EXPECT_GT(entity.light()->range, 3.9);
    ui.press(ImGuiKey_Escape);
    ui.hold(false);
    EXPECT_EQ(entity.light()->range, 2);
    EXPECT_FALSE(document().is_modified());
}

TEST_F(InView, ExclusionsAreShapedOnTheGroundAndTheirOutlinesPartThePlants) {
    open(R"({"position": [0, 2, 0], "terrain": {"size": [60, 60], "flat_resolution": [9, 9]}},
            {"name": "grass", "scatter": {"size": [24, 24], "density": 4, "genera": [{"shape": {}}], "modifiers": [
                {"exclude": {"center": [-6, -5], "radius": 1}}, {"exclude": {"center": [6, 5], "size": [4, 2], "radius": 1}},
                {"exclude": {"center": [-8, 5], "end": [-4, 5], "radius": 1}}]}})",
         "0, 40, 10");
    choose_entity("grass");
    viewport.gizmo.snaps = true;
    const auto shape = [&](int index) { return json()["scatter"]["modifiers"][index]["exclude"]; };
    drag({-6, 2, -5}, {-5, 2, -4});
    drag({-5, 2, -5}, {-5, 2, -7});
    EXPECT_EQ(shape(0), Json::parse(R"({"center": [-5, -4], "radius": 3})"));
    drag({8, 2, 5}, {9, 2, 5});
    drag({2, 2, 5}, {6 - 4 * std::cos(pi / 6), 2, 7});
    EXPECT_EQ(shape(1), Json::parse(R"({"center": [6, 5], "radius": 1, "size": [6, 2], "rotation": 30})"));
    drag({-4, 2, 5}, {-3, 2, 9});
    EXPECT_EQ(shape(2)["end"], Json::parse("[-3, 9]"));

    // The outlines hold no plant, and all the area that has lost its plants.
    const std::vector<ScatteredInstance> plants = Scatter::of(entity)->instances({{-12, -9, -12}, {12, 9, 12}});
    double area = 0;
    for (const Exclusion& exclusion : exclusions_of(entity, json())) {
        const std::vector<dvec3> corners = exclusion.outline();
        const auto side = [&](std::size_t i, const dvec3& point) {
            return glm::cross(corners[i] - point, corners[(i + 1) % corners.size()] - point).y;
        };
        for (std::size_t i = 0; i < corners.size(); ++i) area -= side(i, dvec3(0)) / 2;
        for (const ScatteredInstance& plant : plants) {
            std::size_t inside = 0;
            for (std::size_t i = 0; i < corners.size(); ++i) inside += side(i, to_glm(plant.transform.position)) < 1e-9;
            ASSERT_LT(inside, corners.size());
        }
    }
    EXPECT_NEAR(24 * 24 - double(plants.size()) / 4, area, 3);
}

}  // namespace
}  // namespace oriel::editor
