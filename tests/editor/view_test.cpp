// Looking around the scene, and selecting in it.
#include "editor/extents.h"
#include "editor/guides.h"
#include "editor/in_view.h"

namespace oriel::editor {
namespace {

using testing::UnorderedElementsAre;

Lens lens_from(const Vec3& eye, const Vec3& target) {
    return {.camera = Camera().look_at(eye, target), .size = {800, 600}};
}

/// The opacity of the grid's line along Z that lies at `x`, where it passes `z`.
float grid_opacity(const Lens& lens, double x, double z) {
    for (const GridSegment& segment : grid_segments(lens)) {
        const bool is_there = std::abs(segment.from.x - x) < 1e-9 && segment.to.x == segment.from.x;
        if (is_there && (segment.from.z - z) * (segment.to.z - z) <= 0) return segment.color.a;
    }
    return 0;
}

TEST(Grid, LiesOnRoundNumbersAndLooksTheSameAtTenTimesTheDistance) {
    const std::vector<GridSegment> near = grid_segments(lens_from({3, 2, 7}, {}));
    const std::vector<GridSegment> far = grid_segments(lens_from({3000, 2000, 7000}, {}));
    ASSERT_EQ(near.size(), far.size());
    ASSERT_GT(near.size(), 100u);
    EXPECT_LT(near.size(), 5000u);
    for (std::size_t i = 0; i < near.size(); ++i) {
        const double across = near[i].from.x == near[i].to.x ? near[i].from.x : near[i].from.z;
        EXPECT_NEAR(std::remainder(across, 0.1), 0, 1e-9);
        EXPECT_EQ(near[i].from.y, 0);
        EXPECT_LT(glm::distance(near[i].to * 1000.0, far[i].to), 1e-6);
        EXPECT_NEAR(near[i].color.a, far[i].color.a, 1e-5);
    }
}

TEST(Grid, FadesWithoutAJumpAsTheViewRisesAndIntoTheDistance) {
    float last = 1;
    for (int step = 0; step < 200; ++step) {
        const double height = 4 * std::pow(1.02, step);
        const float opacity = grid_opacity(lens_from({0.5, height, 0}, {0.5, 0, 0}), 1, 0);
        EXPECT_LE(opacity, last);
        EXPECT_TRUE(step == 0 ? opacity > 0.2 : last - opacity < 0.01) << height;
        last = opacity;
    }
    EXPECT_EQ(last, 0);
    const Lens level = lens_from({0, 2, 0}, {0, 0, -10});
    EXPECT_GT(grid_opacity(level, 1, -5), 2 * grid_opacity(level, 1, -20));
    EXPECT_EQ(grid_opacity(level, 1, -200), 0);
}

TEST_F(InView, TheAxisWidgetGivesOrthographicViewsThatHoldTheWholeScene) {
    open(R"({"name": "tower", "position": [3, 0, 0], "shape": {"size": [1, 400, 1]}}, {"shape": {}})");
    const dvec3 pivot = viewport.navigator.pivot();
    const double scale = viewport.lens().metres_per_pixel(pivot);
    // The end of Y, above the widget's middle.
    ui.click({808 - 15 * 3.4f, 8 + 15 * 1.1f});
    const Lens top = viewport.lens();
    ASSERT_TRUE(top.is_orthographic() && ui.shows("Top"));
    EXPECT_NEAR(top.forward().y, -1, 1e-12);
    EXPECT_NEAR(top.metres_per_pixel(pivot), scale, 1e-9);
    EXPECT_LT(glm::distance(*top.project(pivot + dvec3(1, 99, 2)), *top.project(pivot) + dvec2(1, 2) / scale), 1e-6);
    EXPECT_NEAR(document().scene().cast_ray(top.ray(*top.project({3, 0, 0})))->position.y, 200, 1e-3);

    const dvec2 pointer = *top.project({3, 0, 1});
    viewport.navigator.zoom(3, top, pointer, document().scene());
    ui.settle();
    EXPECT_LT(glm::distance(*viewport.lens().project({3, 0, 1}), pointer), 1e-6) << "what is under the pointer stays";
    EXPECT_LT(viewport.lens().metres_per_pixel(pivot), 0.7 * scale);

    viewport.navigator.look_from({1, 0, 0});
    ui.settle();
    for (const GridSegment& segment : grid_segments(viewport.lens())) ASSERT_EQ(segment.to.x, 0);
    ui.drag({100, 100}, {130, 110});
    EXPECT_TRUE(ui.shows("Perspective"));
    click("Perspective");
    ui.drag({100, 100}, {130, 110});
    EXPECT_TRUE(ui.shows("Orthographic")) << "a projection that was asked for stays";
}

TEST_F(InView, ABoxSelectsWhatItHoldsButNotTheGroundUnderIt) {
    open(
        R"({"name": "floor", "shape": {"type": "plane", "size": [30, 1, 30]}}, {"name": "a", "position": [-1, 0, 0], "shape": {}},
            {"name": "lamp", "position": [1, 1, 0], "light": {}}, {"name": "hidden", "visible": false, "shape": {}},
            {"name": "far", "position": [4, 0, 0], "shape": {}}, {"name": "behind", "position": [0, 0, 20], "shape": {}})");
    viewport.gizmo.mode = Gizmo::Mode::select;
    ui.drag(at({-2, -1, 0}), at({2, 2, 0}));
    EXPECT_THAT(selected_names(), UnorderedElementsAre("a", "lamp"));
    ui.drag(at({5, 1, 0}), at({3, -1, 0}));
    EXPECT_THAT(selected_names(), UnorderedElementsAre("far"));

    viewport.gizmo.mode = Gizmo::Mode::move;
    ui.hold_key(ImGuiMod_Ctrl, true);
    ui.drag(at({-2, -1, 0}), at({-0.5, 1, 0}));
    EXPECT_THAT(selected_names(), UnorderedElementsAre("far", "a"));
}

TEST_F(InView, SeveralEntitiesTurnAndGrowAboutTheirCommonCentre) {
    open(R"({"name": "a", "position": [-1, 0, 0], "shape": {}},
            {"name": "b", "position": [3, 0, 0], "rotation": [0, 0, 0.70710678, 0.70710678], "shape": {}})");
    choose_entity("b");
    document().selection.add(find("a"));
    const double arm = 90 * viewport.lens().metres_per_pixel({1, 0, 0});
    viewport.gizmo.snaps = true;
    viewport.gizmo.mode = Gizmo::Mode::scale;
    drag({1 + arm, 0, 0}, {1 + 2 * arm, 0, 0});
    EXPECT_NEAR(find("a").world_position().x, -3, 1e-6);
    EXPECT_NEAR(find("b").world_position().x, 5, 1e-6);
    for (const char* name : {"a", "b"})
        EXPECT_LT(glm::distance(size_of(*find(name).bounds()), dvec3(2, 1, 1)), 1e-3) << name;
    viewport.gizmo.mode = Gizmo::Mode::rotate;
    drag({1 + arm * 0.707, arm * 0.707, 0}, {1 - arm * 0.707, arm * 0.707, 0});
    EXPECT_LT(glm::distance(to_glm(find("a").world_position()), dvec3(1, -4, 0)), 1e-6);
    EXPECT_LT(glm::distance(to_glm(find("b").world_position()), dvec3(1, 4, 0)), 1e-6);
}

TEST_F(InView, FramingALakeShowsAllOfItFromAbove) {
    open(R"({"name": "lake", "position": [0, 3, 0], "water": {"size": [300, 600]}})", "0, -2, 10");
    choose_entity("lake");
    viewport.frame_selection();
    ui.settle();
    EXPECT_GT(viewport.lens().eye().y, 100);
    for (int corner = 0; corner < 8; ++corner) {
        EXPECT_TRUE(viewport.lens().contains(to_glm(at(corner_of({{-150, 3, -300}, {150, 3, 300}}, corner)))));
    }
}

TEST_F(InView, GrassAndItsTerrainGetNoOutlineButWhatStandsBesideThemDoes) {
    open(R"({"name": "land", "terrain": {"size": [8, 8], "flat_resolution": [9, 9]}, "children": [
                {"name": "grass", "scatter": {"size": [8, 8], "genera": [{"shape": {}}]}}, {"name": "hut", "shape": {}}]})");
    const auto outlined = [&](const char* name) {
        choose_entity(name);
        View view;
        mark_selection(view, document());
        return view.selection;
    };
    EXPECT_THAT(outlined("grass"), testing::IsEmpty());
    EXPECT_THAT(outlined("land"), testing::ElementsAre(find("hut")));
}

TEST_F(InView, ThePictureHoldsTheGridBehindThingsAndTheSelectedCamerasView) {
    ImGui::GetIO().DisplaySize = {256, 196};
    open(
        R"({"name": "red", "position": [0, 1, 0], "shape": {"size": [2, 1, 2]}, "material": {"base_color": [1, 0, 0], "unlit": true}},
            {"name": "spy", "position": [0, 1, 1.2], "camera": {}}, {"name": "pond", "position": [-3, 1, 0], "water": {"size": [2, 2]}},
            {"position": [-3, -1, 0], "shape": {"size": [2, 1, 2]}})",
        "0, 10, 0");
    document().change_surroundings(R"({"environment": {"intensity": 0}, "settings": {"labels": {"water": false},
        "exposure": {"auto": false}, "antialiasing": {"samples": 1, "mode": "none"}, "gtao": {"enabled": false}, "ssr": {"enabled": false}}})");
    document().commit();
    viewport.navigator.look_from({0, 1, 0});
    Pictures picture;
    const auto draw = [&] {
        ui.settle();
        viewport.update_preview();
        for (picture = {}; picture.size.width != 240 || preview.is_picking();
             std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
            if (std::optional<Pictures> next = preview.advance()) picture = std::move(*next);
        }
    };
    const auto channel = [&](dvec2 place, int index) {
        return picture.display.at((int(place.y) * 240 + int(place.x)) * 4 + index);
    };
    const auto blue_at = [&](const dvec3& point) {
        return channel(*viewport.lens().project(point) - viewport.lens().origin, 2);
    };
    draw();
    EXPECT_GT(blue_at({0, 0, 2.5}), 60) << "the Z axis";
    EXPECT_LT(blue_at({0, 0, 0.5}), 40) << "which the box hides";
    EXPECT_LT(channel({200, 155}, 0), 150);

    choose_entity("spy");
    draw();
    EXPECT_GT(channel({200, 155}, 0), 200) << "the camera faces the red box";
    click("Pin");
    ui.click(at({-3.6, 1, 0.6}));
    draw();
    EXPECT_THAT(selected_names(), testing::ElementsAre("pond"));
    draw();
    EXPECT_GT(channel({200, 155}, 0), 200);
    EXPECT_THAT(editor_engine().take_validation_messages(), testing::IsEmpty());
}

class Remembering : public testing::Test {
protected:
    const test::ScratchFolder folder;
    const fs::path store = folder / "viewpoints";
};

TEST_F(Remembering, EachSceneOpensWhereItWasLeftAndItsFileIsUntouched) {
    test::Headless ui({400, 300});
    Workspace workspace({.viewpoint_folder = store});
    Preview preview(editor_engine());
    Viewport viewport(workspace, preview);
    ui.panel = [&] {
        viewport.draw({});
        viewport.update_preview();
    };
    const auto open = [&](const char* name) {
        workspace.open(folder / name);
        finish_loading(workspace);
        ui.settle();
        return viewport.navigator.viewpoint();
    };
    for (const char* name : {"a.json", "b.json"}) folder.write(name, R"({"entities": [{"shape": {}}]})");
    const Viewpoint usual = open("a.json");
    ui.drag({50, 200}, {90, 220});
    viewport.navigator.toggle_projection();
    ui.settle();
    const Viewpoint left = viewport.navigator.viewpoint();
    EXPECT_FALSE(workspace.document().is_modified());
    EXPECT_EQ(open("b.json"), usual);
    EXPECT_EQ(open("a.json"), left);
    EXPECT_NE(left.eye, usual.eye);
    EXPECT_FALSE(load_viewpoint(store, folder / "b.json")) << "a view that was not moved follows the scene's camera";
}

TEST_F(Remembering, AViewpointOfFormat1IsRead) {
    folder.write("viewpoints/9ebee3319a281beb.json",
                 R"({"format": 1, "scene": "/levels/valley.json", "eye": [1.0, 2.0, 3.0],
        "yaw_radians": 0.5, "pitch_radians": -0.25, "distance": 12.0, "fov_radians": 0.75, "orthographic": true})");
    EXPECT_EQ(load_viewpoint(store, "/levels/valley.json"), (Viewpoint{{1, 2, 3}, 0.5, -0.25, 12, 0.75, true}));
}

TEST_F(Remembering, ADamagedViewpointIsReplacedAndALaterOneIsLeftAlone) {
    const fs::path file = viewpoint_file(store, "/a.json");
    for (const char* damaged : {"{", "[]", R"({"format": "1"})", R"({"format": 1, "eye": [0, 0, 0], "yaw_radians": 0,
            "pitch_radians": 0, "distance": 0, "fov_radians": 1, "orthographic": false})"}) {
        folder.write(file, damaged);
        EXPECT_FALSE(load_viewpoint(store, "/a.json")) << damaged;
        store_viewpoint(store, "/a.json", {});
        EXPECT_EQ(load_viewpoint(store, "/a.json"), Viewpoint());
    }
    folder.write(file, R"({"format": 2})");
    store_viewpoint(store, "/a.json", {});
    EXPECT_EQ(test::read_text(file), R"({"format": 2})");
}

}  // namespace
}  // namespace oriel::editor
