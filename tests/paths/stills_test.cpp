// What a path-traced still keeps of every other: its bytes, its labels and its progress.
#include "paths/tracing.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

Engine& paranoid_engine() {
    // Never destroyed: see shared_engine.
    static Engine& engine = *new Engine({.device = test_device(), .validation = true, .paranoid = true});
    return engine;
}

View small_view(const Scene& scene, Size size = {48, 27}) {
    return {scene, scene.default_camera(size), size};
}

class TracedExample : public testing::TestWithParam<const char*> {};

TEST_P(TracedExample, IsAsBrightAsInDirectLightHasItsLabelsAndIsTheSameUnderTheParanoidGraph) {
    const Scene scene = load(std::filesystem::path("examples") / GetParam());
    const View view = small_view(scene);
    const Settings settings = scene.settings().set("antialiasing.samples", 4).set("lighting.mode", "paths");
    const Pictures traced = draw(view, settings);
    EXPECT_TRUE(same_pictures(traced, paranoid_engine().render_still(view, settings, all_outputs).views[0]));
    EXPECT_THAT(paranoid_engine().take_validation_messages(), testing::IsEmpty());

    const Pictures direct = draw(view, Settings(settings).set("lighting.mode", "direct"));
    EXPECT_EQ(std::tie(traced.depth, traced.ids, traced.normal), std::tie(direct.depth, direct.ids, direct.normal));
    // These scenes are in the open, where bounces add little.
    EXPECT_THAT(mean_of(colors_of(traced)) / mean_of(colors_of(direct)), IsNearColor(dvec3(1), 0.25));
}

INSTANTIATE_TEST_SUITE_P(Paths, TracedExample,
                         testing::Values("sea.json", "particles.json", "fog.json", "decals.json", "glass.json"),
                         [](const auto& info) { return std::filesystem::path(info.param).stem().string(); });

/// Two boxes on a floor, under a lamp.
Scene lit_boxes(double gap) {
    Scene scene = in_the_dark();
    add_white_floor(scene);
    for (const double x : {-gap, gap}) add_box(scene, {x, 0.5, 0}, {1, 1, 1}, {.roughness = 0.4f});
    add_light(scene, {0, 3, 1}, {.intensity = 10, .radius = 0.2f});
    return scene;
}

TEST(TracedStills, HaveTheSameBytesAloneInABatchAndAfterOthers) {
    const Camera camera = Camera().look_at({1, 2, 4}, {0, 0.5, 0});
    const std::vector<View> views{
        {lit_boxes(0.6), camera, {40, 30}}, {lit_boxes(1), camera, {17, 45}}, {in_a_furnace(), camera, {8, 8}}};
    const Frame batch = draw(views, {});
    for (std::size_t index = 0; index < views.size(); ++index) {
        EXPECT_TRUE(same_pictures(draw(views[index], {}), batch.views[index])) << index;
    }
    EXPECT_NE(draw(views[0], Settings().set("lighting.seed", 1)).linear, batch.views[0].linear);
}

TEST(TracedStills, AreTheDefaultOnlyWithMoreThanOneSample) {
    const View view{lit_boxes(1), Camera().look_at({1, 2, 4}, {}), {8, 8}};
    const auto is_traced = [](const Frame& frame) {
        return std::ranges::count(frame.statistics.passes, "paths.expose", &PassTime::name) > 0;
    };
    EXPECT_TRUE(is_traced(draw({&view, 1}, Settings().set("antialiasing.samples", 2))));
    EXPECT_TRUE(is_traced(draw({&view, 1}, one_sample().set("lighting.mode", "paths"))));
    EXPECT_FALSE(is_traced(draw({&view, 1}, one_sample())));
    EXPECT_FALSE(is_traced(draw({&view, 1}, Settings().set("lighting.mode", "direct"))));
    EXPECT_FALSE(is_traced(shared_engine().render_frame(view)));
}

TEST(TracedStills, ReportTheirProgressAndCanBeStoppedThere) {
    std::vector<double> reports;
    double last = 1;
    const auto on_progress = [&](double fraction) {
        if (fraction > last) throw Error("stopped");
        reports.push_back(fraction);
    };
    Engine engine({.device = test_device(), .validation = true, .on_progress = on_progress});
    const View view{lit_boxes(1), Camera().look_at({1, 2, 4}, {}), {4, 4}};
    const Frame whole = engine.render_still(view, raw_paths(1024));
    EXPECT_TRUE(std::ranges::is_sorted(reports));
    EXPECT_THAT(reports, testing::Contains(testing::AllOf(testing::Gt(0.3), testing::Lt(0.8))));

    last = 0.3;
    EXPECT_EQ(refusal_of([&] { engine.render_still(view, raw_paths(1024)); }), "stopped");
    last = 1;
    EXPECT_TRUE(same_pictures(engine.render_still(view, raw_paths(1024)).views[0], whole.views[0]));
    EXPECT_THAT(engine.take_validation_messages(), testing::IsEmpty());
}

}  // namespace
}  // namespace oriel::test
