#include <gmock/gmock.h>

#include "support/engine.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const Camera from_the_front{.position = {0, 0, 3}};

Scene ball() {
    return Scene::parse(R"({"entities": [{"name": "ball", "shape": {"type": "sphere"}}]})");
}

Scene row_of_boxes() {
    return Scene::parse(R"({"environment": {"intensity": 0.5}, "entities": [{"light": {}, "position": [0, 2, 2]},
        {"name": "row", "position": [-1, 0, 0], "shape": {"size": [0.5, 0.5, 0.5]},
         "copies": {"grid": {"count": [3, 1, 1]}}}]})");
}

TEST(Api, AnOrthographicCameraOfTheFileSeesExactAreasDepthsAndNormals) {
    const Scene scene = Scene::parse(R"({"entities": [{"shape": {"size": [1, 0.5, 1]}, "position": [0, 0, -1]},
        {"position": [0, 4, 0], "look_at": [0, 0, 0], "camera": {"type": "orthographic", "height": 4}}]})");
    const Pictures pictures = draw(scene, {64, 32});
    EXPECT_EQ(covered_pixels(pictures), 8 * 8);
    const std::size_t on_top = 8 * 64 + 32;  // looking down, -Z is at the top
    EXPECT_NEAR(pictures.depth[on_top], 3.75, 1e-4);
    EXPECT_NEAR(pictures.normal[on_top * 3 + 1], 1, 1e-3);
    EXPECT_EQ(pictures.depth[0], 0);
}

TEST(Api, IdsInThePictureNameTheirCopies) {
    const Scene scene = row_of_boxes();
    const Pictures pictures = draw({scene, {.position = {0, 0, 3}, .projection = Projection::orthographic}, {30, 20}});
    for (const std::uint32_t copy : {0, 1, 2}) {
        const SceneObject object = scene.object(pictures.ids[10 * 30 + 5 + 10 * copy]).value();
        EXPECT_EQ(object.entity, "row");
        EXPECT_EQ(object.copy, copy);
    }
}

TEST(Api, ManyCamerasOverTwoScenesEqualTheirSinglePictures) {
    const std::array scenes = {ball(), row_of_boxes()};
    std::vector<View> views;
    for (std::uint32_t i = 0; i < 6; ++i) {
        const Camera camera = Camera{}.look_at({3 * std::sin(i), 1, 3 * std::cos(i)}, {});
        views.push_back({scenes[i % 2], camera, {20 + 7 * i, 41 - 3 * i}});
    }
    const Frame together = draw(views);
    for (std::size_t i = 0; i < views.size(); ++i) {
        EXPECT_GT(covered_pixels(together.views[i]), 20);
        EXPECT_TRUE(same_pictures(together.views[i], draw(views[i]))) << "view " << i;
    }
}

TEST(Api, AStillDoesNotDependOnWhatWasDrawnOrDroppedBefore) {
    const Settings settings = Settings().set("antialiasing.samples", 4);
    const Pictures first = draw({row_of_boxes(), from_the_front, {48, 32}}, settings);
    shared_engine().render_frame({ball(), from_the_front, {17, 90}});
    EXPECT_TRUE(same_pictures(draw({row_of_boxes(), from_the_front, {48, 32}}, settings), first));
}

TEST(Api, FramingGivesTheSamePictureAtAnyScaleAndDistance) {
    const auto picture = [](const std::string& placement) {
        return draw(Scene::parse(R"({"entities": [{)" + placement + R"(, "shape": {"type": "cylinder"},
            "children": [{"position": [1, 0, 0], "shape": {}}]}]})"));
    };
    const Pictures reference = picture(R"("scale": [1, 1, 1])");
    EXPECT_GT(covered_pixels(reference), 64 * 64 / 4);
    for (const char* placement : {R"("scale": [0.0001, 0.0001, 0.0001])", R"("scale": [100000, 100000, 100000])",
                                  R"("position": [6378137.123, 0, 0])"}) {
        EXPECT_LT(difference(picture(placement).display, reference.display).mean, 0.05) << placement;
    }
}

TEST(Api, AChangedEnvironmentReachesAnEngineThatHoldsTheScene) {
    Scene scene = ball();
    Pictures before = draw(scene);
    scene.set_environment({}, 2);
    for (std::size_t i = 0; i < before.linear.size(); ++i) before.linear[i] *= i % 4 == 3 ? 1 : 2;
    EXPECT_LT(difference(draw(scene).linear, before.linear).mean, 1e-3);
}

TEST(Api, AnEmptySceneShowsTheBackgroundOrNothing) {
    const View view{Scene(), {}, {3, 2}};
    EXPECT_EQ(draw(view).display[3], 255);
    EXPECT_THAT(draw(view, one_sample().set("environment.background", false)).linear, testing::Each(0));
}

TEST(Api, ARealTimeFrameReportsItsCostAndBringsBackNothing) {
    const Frame frame = shared_engine().render_frame({row_of_boxes(), from_the_front, {32, 32}});
    expect_no_validation_messages();
    EXPECT_TRUE(frame.views.at(0).display.empty());
    EXPECT_EQ(frame.statistics.triangles_in_scene, 36);
    EXPECT_GT(frame.statistics.gpu_ms, 0);
    EXPECT_GT(frame.statistics.gpu_memory_bytes, 0);
    EXPECT_EQ(frame.statistics.stage_ms("visibility"), 0);

    const Statistics timed =
        shared_engine()
            .render_frame({row_of_boxes(), from_the_front, {32, 32}}, Settings().set("debug.time_passes", true))
            .statistics;
    EXPECT_GT(timed.stage_ms("visibility"), 0);
    EXPECT_LT(timed.stage_ms("visibility"), timed.gpu_ms);
}

TEST(Api, BadViewsAreRefusedByNameAndLeaveTheEngineUsable) {
    const Scene scene = ball();
    const View good{scene, from_the_front, {8, 8}};
    for (const auto& [bad, message] : {std::pair{View{scene, {}, {0, 8}}, "view 1: the size is 0x8"},
                                       {View{scene, {}, {8, 16385}}, "view 1: the size"},
                                       {View{scene, {.position = {NAN, 0, 0}}, {8, 8}}, "position"},
                                       {View{scene, {.rotation = {0, 0, 0, 0}}, {8, 8}}, "rotation"},
                                       {View{scene, {.vertical_fov_radians = 45}, {8, 8}}, "field of view"},
                                       {View{scene, {.near_plane = 2, .far_plane = 1}, {8, 8}}, "far plane"}}) {
        EXPECT_THAT([&] { draw(std::array{good, bad}); }, ThrowsMessage<Error>(HasSubstr(message)));
    }
    EXPECT_GT(covered_pixels(draw(good)), 0);
}

TEST(Api, LookAtTurnsTheCameraTowardItsTarget) {
    const Vec3 forward = Camera{}.look_at({1, 2, 3}, {1, 5, 7}).forward();
    EXPECT_NEAR(std::hypot(forward.x, forward.y - 0.6, forward.z - 0.8), 0, 1e-12);
    EXPECT_THROW(Camera{}.look_at({1, 2, 3}, {1, 2, 3}), Error);
}

TEST(Api, CopiesOfSettingsAreIndependent) {
    const Settings original = Scene::parse(R"({"settings": {"tonemap": {"operator": "agx"}}})").settings();
    Settings copy = original;
    copy.set("lod.error_pixels", 0.25).set("culling.occlusion", false).set("tonemap.operator", "aces");
    EXPECT_THROW(copy.set("lod.error_pixels", -1), Error);
    EXPECT_EQ(copy.get("lod.error_pixels"), "0.25");
    EXPECT_EQ(copy.get("culling.occlusion"), "false");
    EXPECT_EQ(original.get("tonemap.operator"), "agx");
}

TEST(Api, SavingRefusesAWrongFormatOrAMissingPicture) {
    const ScratchFolder folder;
    const Pictures pictures{.size = {1, 1}, .depth = {2}};
    EXPECT_THAT([&] { save(pictures, Output::normal, folder / "a.png"); },
                ThrowsMessage<Error>(HasSubstr(".exr or .npy")));
    EXPECT_THAT([&] { save(pictures, Output::ids, folder / "a.npy"); },
                ThrowsMessage<Error>(HasSubstr("no ids picture")));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Api, MediansIgnoreAnOutlierAndAPassThatRanOnce) {
    const std::array<Statistics, 3> frames = {
        Statistics{.gpu_ms = 90, .redraws = 1, .passes = {{"upload", "update", 80}, {"raster", "visibility", 9}}},
        Statistics{.gpu_ms = 2, .passes = {{"raster", "visibility", 1}}},
        Statistics{.gpu_ms = 3, .passes = {{"raster", "visibility", 2}}}};
    const Statistics middle = median(frames);
    EXPECT_EQ(middle.gpu_ms, 3);
    EXPECT_EQ(middle.redraws, 1);
    EXPECT_EQ(middle.passes.size(), 1);
    EXPECT_EQ(middle.stage_ms("visibility"), 2);
}

TEST(Docs, TheGeneratedPagesAreCurrent) {
    EXPECT_EQ(read_text("docs/reference/settings.md"), Settings::reference())
        << "run: ./dev oriel schema --reference settings > docs/reference/settings.md";
    EXPECT_EQ(read_text("docs/reference/scene-keys.md"), Scene::reference())
        << "run: ./dev oriel schema --reference scene > docs/reference/scene-keys.md";
}

}  // namespace
}  // namespace oriel::test
