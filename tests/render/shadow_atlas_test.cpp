// Shadow maps that are kept, shared and culled give the pictures of fresh ones.
#include <gmock/gmock.h>

#include "support/shade.h"

namespace oriel::test {
namespace {

constexpr OutputSet linear_only{Output::linear};
const LightData caster_sun{.type = LightType::directional};
const LightData bulb{.intensity = 30, .range = 20};
const LightData spot{.type = LightType::spot, .intensity = 50};
const ViewProxy overview = looking({3, 5, 12}, {0, 0, 0}, {96, 64});

void add_lit_clutter(DarkStage& stage, uint seed = 1, WorldId world = {}) {
    stage.darken(world);
    add_clutter(stage, seed, 60, world);
    stage.light(0, caster_sun, shining({3, 2, double(seed)}, dvec3(0)), world);
    stage.light(1, bulb, shining({-2, 4, 1}, dvec3(0)), world);
    stage.light(2, spot, shining({4, 6, 5}, dvec3(0)), world);
}

class KeptShadows : public testing::Test {
protected:
    KeptShadows() {
        stage.defers = true;
        stage.place(stage.add(make_plane(vec2(30))), stage.matte);
        stage.light(0, bulb, shining({-2, 4, 1}, dvec3(0)));
        stage.light(1, spot, shining({4, 6, 5}, dvec3(0)));
    }

    /// Draws a frame, which must equal a still, and returns how many maps that took.
    uint maps_for(const ViewProxy& view = overview) {
        const std::vector<float> frame = stage.draw(view, linear_only, false).linear;
        const uint drawn = stage.report.shadow_maps_drawn;
        changed = frame != std::exchange(last, frame);
        EXPECT_TRUE(frame == stage.draw(view, linear_only).linear);
        EXPECT_GT(stage.report.shadow_maps_drawn, 0);
        return drawn;
    }

    DarkStage stage;
    const MaterialId masked = stage.add(MaterialData{.alpha_masked = true});
    const InstanceId box = stage.place(stage.add(make_box(vec3(2))), masked, placed({0, 1.5, 0}));
    std::vector<float> last;
    bool changed = false;
};

TEST_F(KeptShadows, AreDrawnAgainOnlyWhenTheirLightOrItsCastersChange) {
    EXPECT_EQ(maps_for(), 7);
    EXPECT_EQ(maps_for(), 0);
    EXPECT_EQ(maps_for(looking({4, 5, 11}, {0, 0, 0}, overview.size)), 0);

    LightData red = bulb;
    red.color = {1, 0, 0};
    stage.light(0, red, shining({-2, 4, 1}, {1, 0, 0}));
    EXPECT_EQ(maps_for(), 0);
    stage.light(0, red, shining({-3, 4, 1}, dvec3(0)));
    EXPECT_EQ(maps_for(), 6);
    stage.light(1, spot, shining({4, 6, 5}, {1, 0, 0}));
    EXPECT_EQ(maps_for(), 1);

    stage.move(box, placed({1, 1.5, 0}));
    stage.apply(command::DisturbLights{{}, {LightId(0), LightId(1)}});
    EXPECT_EQ(maps_for(), 7);
    EXPECT_TRUE(changed);

    stage.apply(command::UpdateMaterial{stage.matte, std::make_shared<MaterialData>(MaterialData{.metallic = 0.5f})});
    EXPECT_EQ(maps_for(), 0);
    stage.apply(command::UpdateMaterial{
        masked, std::make_shared<MaterialData>(MaterialData{.base_color = vec4(0), .alpha_masked = true})});
    stage.apply(command::DisturbLights{{}, {LightId(0), LightId(1)}});
    EXPECT_EQ(maps_for(), 7);
}

// Nothing says that the box has moved, so its shadow stays where it was.
TEST_F(KeptShadows, AreReallyNotDrawn) {
    const ViewProxy under = looking({0, 0.3, 0.2}, {0, 0, 0}, {16, 16});
    const std::vector<float> shaded = stage.draw(under, linear_only, false).linear;
    stage.move(box, placed({0, 100, 0}));
    EXPECT_TRUE(shaded == stage.draw(under, linear_only, false).linear);
    EXPECT_THAT(stage.report.passes,
                testing::Each(testing::Field(&PassTiming::name, testing::Not(testing::StartsWith("shadow.early")))));
    stage.apply(command::DisturbLights{{}, {LightId(0), LightId(1)}});
    EXPECT_GT(stage.draw(under, linear_only, false).linear[0], shaded[0]);
}

TEST_F(KeptShadows, SurviveTheGrowthOfTheAtlasButNotTheirLight) {
    EXPECT_EQ(maps_for(), 7);
    for (uint id = 2; id < 5; ++id) {
        stage.light(id, bulb, shining({double(id), 5, -2}, dvec3(0)));
        EXPECT_EQ(maps_for(), 6);
    }
    stage.apply(command::RemoveLight{{}, LightId(0)});
    stage.move(box, placed({1, 1.5, 0}));
    stage.light(0, bulb, shining({-2, 4, 1}, dvec3(0)));
    stage.apply(command::DisturbLights{{}, {LightId(1), LightId(2), LightId(3), LightId(4)}});
    EXPECT_EQ(maps_for(), 25);
}

TEST(ShadowAtlas, AStillDrawsItsMapsOnceAndOwesNothingToEarlierFrames) {
    DarkStage fresh;
    DarkStage used;
    for (DarkStage* stage : {&fresh, &used}) {
        add_lit_clutter(*stage);
        stage->settings.antialiasing.samples = 4;
        stage->settings.lighting.mode = LightingMode::direct;
    }
    used.draw(looking({-9, 1, 2}, {0, 0, 0}, overview.size), linear_only, false);
    EXPECT_TRUE(same_pictures(fresh.draw(overview, every_output), used.draw(overview, every_output)));
    EXPECT_EQ(used.report.shadow_maps_drawn, 4 + 6 + 1);
    used.draw(overview, {Output::depth, Output::ids});
    EXPECT_EQ(used.report.shadow_maps_drawn, 0);
}

TEST(ShadowAtlas, AParanoidGraphAndQueuesThatOverflowGiveTheSameBytes) {
    for (const bool still : {true, false}) {
        DarkStage plain;
        plain.defers = !still;
        add_lit_clutter(plain);
        const ViewPictures expected = plain.draw(overview, every_output);
        DarkStage strained({.paranoid = true, .first_queue_capacity = 16});
        add_lit_clutter(strained);
        EXPECT_TRUE(same_pictures(strained.draw(overview, every_output, still), expected));
        EXPECT_GT(strained.report.redraws, 0);
    }
}

TEST(ShadowAtlas, ViewsOfSeveralWorldsInOneBatchEqualEachAlone) {
    DarkStage stage;
    const WorldId other = stage.add_world();
    const WorldId unlit_world = stage.add_world();
    add_lit_clutter(stage);
    add_lit_clutter(stage, 2, other);
    add_clutter(stage, 3, 10, unlit_world);
    const std::vector<ViewProxy> views{
        overview, looking({-5, 2, 8}, dvec3(0), {70, 91}, other), looking({1, 3, 9}, dvec3(0), {33, 20}, unlit_world),
        looking({5, 9, 1}, dvec3(0), overview.size, {}, {.orthographic = true, .height = 12, .far = 40})};
    const RenderedFrame together = stage.draw_all(views, every_output);
    EXPECT_EQ(stage.report.shadow_maps_drawn, 3 * 4 + 2 * 7);  // two views share their lamps' maps
    for (size_t index = 0; index < views.size(); ++index) {
        EXPECT_TRUE(same_pictures(together.views[index], stage.draw(views[index], every_output))) << index;
    }
}

TEST(ShadowAtlas, CullingCascadesByTheirPyramidChangesNothing) {
    DarkStage culled({.paranoid = true});
    DarkStage whole;
    whole.settings.culling.occlusion = whole.settings.culling.bounds = false;
    for (DarkStage* stage : {&culled, &whole}) {
        stage->settings.shadows.resolution = 8192;
        add_lit_clutter(*stage);
        // Only a crowded scene gets the pyramid.
        Dice dice(2);
        const MeshId pebble = stage->add(make_box(vec3(0.2f)));
        std::vector<InstanceProxy> pebbles(4200);
        for (InstanceProxy& each : pebbles) each = stage->proxy(pebble, stage->matte, placed(dice.point(8)));
        stage->apply(command::AddInstances{{}, pebbles});
    }
    const auto add_roof = [](DarkStage& stage) {
        return stage.place(stage.add(make_box({12, 0.2f, 12})), stage.matte, placed({8, 6, 3}));
    };
    const InstanceId roof = add_roof(culled);
    add_roof(whole);
    for (int frame = 0; frame < 4; ++frame) {
        for (DarkStage* stage : {&culled, &whole}) stage->move(roof, placed({8, 6, 3.0 + 3 * frame}));
        const ViewProxy view = looking({3.0 - frame, 4, 12}, {0, 0, 0}, {128, 72});
        EXPECT_TRUE(culled.draw(view, linear_only, false).linear == whole.draw(view, linear_only, false).linear)
            << frame;
        EXPECT_THAT(culled.report.passes, testing::Contains(testing::Field(&PassTiming::name, "shadow.pyramid")));
    }
}

TEST(ShadowAtlas, SmallViewsTakeMemoryInProportion) {
    DarkStage stage;
    add_lit_clutter(stage);
    const std::vector<ViewProxy> views(32, looking({3, 5, 12}, dvec3(0), {64, 64}));
    stage.settings.shadows.enabled = false;
    stage.draw_all(views, linear_only);
    const std::uint64_t without = stage.report.gpu_memory_bytes;
    stage.settings.shadows.enabled = true;
    stage.draw_all(views, linear_only);
    EXPECT_LT(stage.report.gpu_memory_bytes, without + (64 << 20));
}

}  // namespace
}  // namespace oriel::test
