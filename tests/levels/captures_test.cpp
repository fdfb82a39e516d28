// Mirrors and monitors, against twin scenes that hold what they should show.
#include "effects/twin_engines.h"
#include "levels/levels.h"

namespace oriel::test {
namespace {

class Captures : public Level {
protected:
    /// Unlit boxes of two colours, in front of the plane z = 0 or, with a `side` of -1, as their reflections.
    static std::string boxes(int side) {
        return fmt::format(R"(
            {{"position": [-1, 0, {}], "shape": {{}}, "material": {{"unlit": true, "base_color": [1, 0, 0]}}}},
            {{"position": [1, 0.7, {}], "shape": {{}}, "material": {{"unlit": true, "base_color": [0, 0.5, 1]}}}})",
                           6 * side, 7 * side);
    }

    Scene in_the_dark(const std::string& entities) const {
        Scene scene = parse(entities);
        scene.update(R"({"environment": {"intensity": 0}})");
        return scene;
    }

    Scene mirror_room(const std::string& keys = "") const {
        return in_the_dark(boxes(1) + R"(, {"capture": {"size": [4, 4], "resolution": 256})" + keys + "}");
    }

    /// The mirror fills this view, and the boxes are behind it.
    static View view_from(const Scene& scene, double x) {
        return {scene, Camera{.vertical_fov_radians = 0.6}.look_at({x, 0.2, 3}, {0, 0.1, 0}), {48, 48}};
    }

    static void expect_alike(const Pictures& found, const Pictures& expected, double most) {
        const std::vector<float> black(expected.linear.size());
        const auto colors = [](std::vector<float> linear) {
            for (std::size_t alpha = 3; alpha < linear.size(); alpha += 4) linear[alpha] = 0;
            return linear;
        };
        const double brightness = difference(colors(expected.linear), black).mean;
        EXPECT_GT(brightness, 0.002);
        EXPECT_LT(difference(colors(found.linear), colors(expected.linear)).mean, most * brightness);
    }

    const Settings direct = Settings().set("lighting.mode", "direct").set("antialiasing.samples", 8);
};

TEST_F(Captures, AMirrorShowsEachViewerTheReflectedTwin) {
    const Scene twin = in_the_dark(boxes(-1));
    for (const char* keys :
         {"", R"(, "scale": [-1, 1, 1])", R"(, "rotation": [0, 0, 0.6, 0.8], "scale": [1.5, 1, 1])"}) {
        const Scene scene = reloaded(mirror_room(keys));
        const std::array views = {view_from(scene, 0.3), view_from(scene, -0.5)};
        const Frame frame = draw(views, direct);
        ASSERT_EQ(frame.views.size(), 2u);
        ASSERT_EQ(frame.statistics.views.size(), 2u);
        expect_alike(frame.views[0], draw(view_from(twin, 0.3), direct), 0.1);
        expect_alike(frame.views[1], draw(view_from(twin, -0.5), direct), 0.1);
    }
}

TEST_F(Captures, PathsAreReflectedByAMirrorWithoutAnotherView) {
    const Settings paths = Settings(direct).set("lighting.mode", "paths").set("lighting.denoise", false);
    const Frame frame = shared_engine().render_still(view_from(mirror_room(), 0.3), paths);
    EXPECT_EQ(std::ranges::count(frame.statistics.passes, "capture", &PassTime::name), 0);
    expect_alike(draw(view_from(mirror_room(), 0.3), paths), draw(view_from(in_the_dark(boxes(-1)), 0.3), paths), 0.03);
}

TEST_F(Captures, AMirrorWorksInRealTimeAndInAnOrthographicView) {
    const Scene scene = mirror_room();
    const Scene twin = in_the_dark(boxes(-1));
    const auto frame_of = [](const View& view) {
        return shared_engine().render_frame(view, one_sample(), {Output::linear}).views.at(0);
    };
    for (const double x : {0.3, -0.5}) expect_alike(frame_of(view_from(scene, x)), frame_of(view_from(twin, x)), 0.25);
    const Camera flat = Camera{.projection = Projection::orthographic, .height = 3.5}.look_at({0.1, 0, 3}, {0, 0, 0});
    expect_alike(draw({scene, flat, {48, 48}}, direct), draw({twin, flat, {48, 48}}, direct), 0.1);
}

TEST_F(Captures, EachPlacementOfAMonitorShowsItsOwnCamera) {
    write("booth.json", R"({"name": "eye", "position": [0, 0, 9], "camera": {}},
        {"capture": {"type": "monitor", "camera": "eye", "size": [2, 2], "resolution": 32}})");
    const Scene scene = in_the_dark(boxes(1) + R"(, {"scene": "booth.json", "position": [-1, 0, 0]},
        {"scene": "booth.json", "position": [1, 0.7, 0]})");
    for (const Entity& booth : {scene.roots()[2], scene.roots()[3]}) {
        const Vec3 at = booth.transform().position;
        const Camera onto = Camera{.projection = Projection::orthographic, .height = 2}.look_at({at.x, at.y, 1}, at);
        const Camera eye = Camera{}.look_at({at.x, at.y, 9}, at);
        expect_alike(draw({scene, onto, {32, 32}}), draw({in_the_dark(boxes(1)), eye, {32, 32}}), 0.002);
    }
}

TEST_F(Captures, AMonitorWhoseCameraIsMissingSaysSo) {
    const Scene scene = parse(R"({"name": "screen", "capture": {"type": "monitor", "camera": "gone"}})");
    EXPECT_THAT(scene.warnings(), testing::ElementsAre(AllOf(HasSubstr("screen"), HasSubstr("gone"))));
}

TEST_F(Captures, AStillOwesNothingToOtherViewsEvenIfCapturesSeeEachOther) {
    const Scene scene = parse(boxes(1) + R"(, {"capture": {"size": [4, 4], "resolution": 64}},
        {"name": "eye", "position": [0, 0, 1], "look_at": [0, 0, 5], "camera": {}},
        {"position": [0, -1, 4], "rotation": [0, 1, 0, 0], "capture": {"resolution": 32}},
        {"position": [0, 0, 4], "rotation": [0, 1, 0, 0], "capture": {"type": "monitor", "camera": "eye", "resolution": 32}})");
    const std::array views = {view_from(scene, 0.3), view_from(mirror_room(), 0), view_from(scene, -0.5)};
    const Frame batch = shared_engine().submit_batch(views, one_sample(), {{Output::linear}}).get();
    const BatchArray& array = batch.arrays.at(Output::linear);
    const std::span linear(static_cast<const float*>(array.data()), array.byte_count() / sizeof(float));
    ASSERT_EQ(linear.size(), std::size_t{3} * 48 * 48 * 4);
    for (std::size_t index = 0; index < views.size(); ++index) {
        const Pictures alone = draw(views[index]);
        EXPECT_TRUE(std::ranges::equal(linear.subspan(index * alone.linear.size(), alone.linear.size()), alone.linear));
        EXPECT_TRUE(same_pictures(draw_paranoid(views[index]), alone));
    }
}

TEST_F(Captures, WorldsRefuseWhatTheyCannotDraw) {
    const WorldsOptions options{.count = 2, .cameras = {{.cameras = {Camera{}}, .size = {8, 8}}}};
    EXPECT_THAT(refusal_of([&] { Worlds(shared_engine(), mirror_room(), options); }), HasSubstr("capture"));
}

}  // namespace
}  // namespace oriel::test
