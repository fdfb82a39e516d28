// Clustered lighting against a loop over all lights.
#include <gmock/gmock.h>

#include "support/shade.h"

namespace oriel::test {
namespace {

constexpr OutputSet color{Output::linear};

void add_lamps(DarkStage& stage, uint count, const dvec3& origin = dvec3(0), WorldId world = {}) {
    Dice dice(count);
    for (uint id = 0; id < count; ++id) {
        const LightData light{.type = id % 3 == 0 ? LightType::spot : LightType::point,
                              .color = dice.point(0.5) + 0.5,
                              .range = id % 500 == 7 ? 0 : float(dice.between(0.05, id % 50 == 0 ? 15 : 2)),
                              .outer_cone_radians = float(dice.between(0.05, 1.57)),
                              .casts_shadows = false};
        const dvec3 position = origin + dice.point(12) * dvec3(1, 0.1, 1) + dvec3(0, 1, 0);
        stage.light(id, light, shining(position, position + dice.point(1)), world);
    }
    stage.light(count, {.type = LightType::directional, .intensity = 0.1f}, shining({1, 1, 1}, dvec3(0)), world);
}

void expect_as_without_grid(DarkStage& stage, std::span<const ViewProxy> views) {
    const auto has_grid = testing::Contains(testing::Field(&PassTiming::name, "lights.cull"));
    stage.settings.culling.bounds = true;
    const RenderedFrame clustered = stage.draw_all(views, color);
    EXPECT_THAT(clustered.report.passes, has_grid);
    stage.settings.culling.bounds = false;
    const RenderedFrame looped = stage.draw_all(views, color);
    EXPECT_THAT(looped.report.passes, testing::Not(has_grid));
    for (size_t index = 0; index < views.size(); ++index) {
        const std::vector<float>& expected = looped.views[index].linear;
        for (size_t place = 0; place < expected.size(); ++place) {
            ASSERT_NEAR(clustered.views[index].linear[place], expected[place], 1e-5 * expected[place]) << index;
        }
    }
}

TEST(LightGrid, EqualsALoopOverAllLightsInEveryKindOfView) {
    DarkStage stage({.paranoid = true});
    const WorldId few = stage.add_world();
    const WorldId some = stage.add_world();
    for (const auto& [world, count] : {std::pair(WorldId{}, 1500u), {few, 3u}, {some, 70u}}) {
        add_clutter(stage, 1, 40, world);
        add_lamps(stage, count, dvec3(0), world);
    }
    ViewProxy skewed = looking({2, 1, 3}, {0, 0, 0}, {50, 70});
    skewed.edges = dvec4(0.1, 2.5, -1.5, 0.2);
    const std::vector<ViewProxy> views{
        looking({0, 2, 6}, {0, 0, 0}, {97, 61}),
        skewed,
        looking({5, 9, 1}, dvec3(0), {64, 48}, {}, {.orthographic = true, .height = 15, .far = 40}),
        looking({0, 60, 200}, dvec3(0), {64, 33}, {}, {.vertical_fov_radians = 0.05}),
        looking({0, 2, 6}, {0, 0, 0}, {40, 40}, few),
        looking({0, 2, 6}, {0, 0, 0}, {80, 40}, some)};
    expect_as_without_grid(stage, views);
}

TEST(LightGrid, FollowsTheViewsSizeAndLensAndTheLightsFarFromTheOrigin) {
    const dvec3 origin(6378137.123, 0, -1234567.891);
    DarkStage stage;
    stage.place(stage.add(make_plane(vec2(50))), stage.matte, placed(origin));
    for (uint step = 0; step < 3; ++step) {
        add_lamps(stage, 200 + 33 * step, origin);
        const ViewProxy view = looking(origin + dvec3(0, 3, 6), origin, {40 + 31 * step, 70 - 17 * step}, {},
                                       {.vertical_fov_radians = 0.5 + step});
        expect_as_without_grid(stage, {&view, 1});
    }
}

TEST(LightGrid, ThousandsOfLightsInOneClusterAllCount) {
    constexpr uint count = 5000;
    DarkStage stage;
    stage.place(stage.add(make_plane(vec2(10))), stage.matte);
    const ViewProxy view = looking({0, 2, 1}, dvec3(0), {1, 1});
    const LightData light{.range = 3, .casts_shadows = false};
    stage.light(0, light, shining({0, 1, 0}, dvec3(0)));
    const double one = stage.draw(view, color).linear[0];
    for (uint id = 1; id < count; ++id) stage.light(id, light, shining({0, 1, 0}, dvec3(0)));
    EXPECT_NEAR(stage.draw(view, color).linear[0] / one, count, 0.5);
}

}  // namespace
}  // namespace oriel::test
