// Cached light in real time: how soon it follows a change, and that it then holds still.
#include "cached/rooms.h"

namespace oriel::test {
namespace {

constexpr int following_frames = 15;

class CachedFrames : public testing::Test {
protected:
    Frame draw_frame() {
        Frame frame = shared_engine().render_frame(view, settings, {Output::linear});
        expect_no_validation_messages();
        return frame;
    }
    /// Returns the last of them.
    std::vector<dvec3> draw_frames(int count) {
        for (int frame = 1; frame < count; ++frame) draw_frame();
        return colors_of(draw_frame().views.front());
    }

    Scene scene = in_the_dark();
    View view = room_view(scene);
    Settings settings = cached_light().set("lighting.probe_samples", 256);
};

TEST_F(CachedFrames, LightFollowsAMovedLampWithinFifteenFrames) {
    add_room(scene, 2);
    add_box(scene, {-0.5, 1, -0.5}, {0.1, 2, 2.5}, matte({0.7f, 0.2f, 0.1f}));
    Entity lamp = add_lamp(scene, {1, 2, -1}, 3);
    const std::vector<dvec3> before = draw_frames(2);
    lamp.set_position({-1.3, 1.2, -0.5});
    const std::vector<dvec3> truth = true_light(view);
    EXPECT_GT(levels_between(before, truth), 20);
    EXPECT_LT(levels_between(draw_frames(following_frames), truth), 6);
}

TEST_F(CachedFrames, LightFollowsManyLampsThatChangePlacesAndLeavesLaterStillsAlone) {
    add_room(scene, 2);
    std::vector<Entity> lamps;
    lamps.reserve(24);
    for (int index = 0; index < 24; ++index)
        lamps.push_back(
            scene.create().set_light(Light{.intensity = 0.2f, .range = 2}).set_position({1.5, 1.2, index / 8.0 - 1.5}));
    const std::vector<dvec3> before = draw_frames(2);
    for (int index = 0; index < 24; ++index) lamps[index].set_position({std::cos(index) - 0.3, 1.2, std::sin(index)});
    const std::vector<dvec3> after = draw_frames(following_frames);
    const std::vector<dvec3> still = trace(view, settings);
    EXPECT_GT(levels_between(before, still), 10);
    EXPECT_LT(levels_between(after, still), 1.5);
    lamps.front().set_light(Light{.intensity = 0.2f, .range = 2});
    EXPECT_EQ(trace(view, settings), still);
}

TEST_F(CachedFrames, LightFollowsADoorWithinFifteenFramesBothWays) {
    add_room(scene, 2);
    add_box(scene, {-1, 1.25, 1}, {0.03, 2.5, 2}, matte(0.7f));
    Entity door = add_box(scene, {-1, 1.25, -1}, {0.03, 2.5, 2.02}, matte(0.7f));
    add_lamp(scene, {-1.6, 1.5, -0.5}, 30);
    EXPECT_EQ(mean_of(draw_frames(2)), dvec3(0));
    door.set_position({-0.96, 1.25, 0.9});
    EXPECT_LT(levels_between(draw_frames(following_frames), true_light(view)), 6);
    door.set_position({-1, 1.25, -1});
    EXPECT_EQ(mean_of(draw_frames(following_frames)), dvec3(0));
}

TEST_F(CachedFrames, NothingVariesOverTimeAtRestEvenWhileSomethingFarAwayMoves) {
    add_room(scene, 2);
    add_lamp(scene, {1, 2, -1}, 3);
    Entity outside = add_box(scene, {9, 0, 0}, {1, 1, 1}, matte(0.5f));
    for (const bool moves : {false, true}) {
        auto next = [&, frame = 0]() mutable {
            if (moves) outside.set_position({9, 0.01 * ++frame, 0});
            return draw_frames(1);
        };
        for (int frame = 0; frame < 2 * following_frames; ++frame) next();
        const std::vector<dvec3> settled = next();
        // A refitted tree may round a hit in another way.
        for (int frame = 0; frame < following_frames; ++frame)
            EXPECT_LE(levels_between(next(), settled), moves ? 0.001 : 0);
    }
}

TEST_F(CachedFrames, AMovingThingLeavesNoTrail) {
    add_room(scene, 2);
    add_lamp(scene, {1, 2, -1}, 3);
    Entity crate = add_box(scene, {-1.4, 0.3, 1}, {0.6, 0.6, 0.6}, matte({0.1f, 0.1f, 0.7f}));
    draw_frames(2);
    // At 60 frames a second it moves at 3 m/s.
    for (int frame = 1; frame <= 40; ++frame) {
        crate.set_position({-1.4 + 0.03 * frame, 0.3, 1 - 0.04 * frame});
        const std::vector<dvec3> moving = draw_frames(1);
        if (frame % 20 != 0) continue;
        EXPECT_LT(levels_between(moving, trace(view, settings)), 2) << frame;
        EXPECT_LT(levels_between(moving, true_light(view)), 6) << frame;
    }
}

TEST_F(CachedFrames, MemoryIsFlatOverALongFlight) {
    add_box(scene, {0, -1, 0}, {4000, 2, 4000}, matte(0.5f));
    add_lamp(scene, {0, 500, 0}, 1e6f);
    settings.set("lighting.probe_samples", 16);
    std::vector<std::uint64_t> bytes;
    // It passes several times as many probes as the cache has room for.
    for (int frame = 0; frame < 400; ++frame) {
        view.camera = Camera().look_at({4.0 * frame, 1, 0}, {4.0 * frame + 1, 0, 0});
        bytes.push_back(draw_frame().statistics.gpu_memory_bytes);
    }
    EXPECT_LE(std::ranges::max(std::span(bytes).last(200)), std::ranges::max(std::span(bytes).subspan(100, 100)));
    EXPECT_GT(mean_of(draw_frames(1)).g, 0);
}

TEST_F(CachedFrames, InACrowdedWorldRaysMissWhatHasGoneAtOnceAndMeetWhatHasComeSoon) {
    add_white_floor(scene);
    add_lamp(scene, {0, 4, 0}, 16);
    const Mesh pebble = Mesh::box({0.1, 0.1, 0.1});
    const Material grey = Material::create(matte(0.5f));
    for (int index = 0; index < 5000; ++index)
        scene.create().set_mesh(pebble, grey).set_position({20.0 + index % 70, -1, index / 70.0});
    view = FloorStrip{0.1, 8}.view_of(scene);
    settings.set("lighting.max_bounces", 1);
    const auto lux_after = [&](int frames) { return mean_of(draw_frames(frames)).g * pi; };
    const auto add_roof = [&] { return scene.create().set_mesh(pebble, grey).set_position({0, 3.9, 0}); };

    Entity roof = add_roof();
    EXPECT_NEAR(lux_after(1), 0, 0.01);
    roof.destroy();
    EXPECT_NEAR(lux_after(1), 1, 0.01);
    EXPECT_NEAR(lux_after(8), 1, 0.01);
    roof = add_roof();
    EXPECT_NEAR(lux_after(4), 0, 0.01);
    roof.set_position({1, 3.9, 0});
    EXPECT_NEAR(lux_after(1), 1, 0.01);

    // Its mesh goes with it.
    Entity dome = scene.create().set_mesh(Mesh::box({0.2, 0.1, 0.2}), grey).set_position({0, 3.9, 0});
    EXPECT_NEAR(lux_after(8), 0, 0.01);
    dome.destroy();
    for (int frame = 0; frame < 8; ++frame) EXPECT_NEAR(lux_after(1), 1, 0.01);
}

TEST_F(CachedFrames, AFlightOverTerrainAndScatterIsLitAsPathsLightIt) {
    scene =
        Scene::parse(R"({"environment": {"gradient": {"zenith": [1, 1, 1], "horizon": [1, 1, 1], "ground": [1, 1, 1]}},
        "entities": [{"terrain": {"size": [512, 512], "height_range": [0, 4], "noise": {"resolution": 257, "feature_size": 40}}},
        {"name": "trees", "scatter": {"size": [500, 60], "density": 0.05, "modifiers": [{"offset": {}}, {"sample": {}}, {"rotation": {}}],
                     "genera": [{"shape": {"type": "box", "size": [2, 8, 2]}, "distance": 60,
                                 "material": {"base_color": [0.1, 0.3, 0.1]}}]}}]})");
    settings.set("streaming.wait", true).set("lighting.probe_samples", 64);
    const auto fly_to = [&](double x) { view = {scene, Camera().look_at({x, 14, 0}, {x + 6, 0, 0}), room_size}; };
    for (int frame = 0; frame <= 50; ++frame) {
        fly_to(-100 + 4.0 * frame);
        draw_frame();
    }
    const std::vector<dvec3> truth = trace(view, raw_paths(32));
    EXPECT_LT(levels_between(draw_frames(following_frames), truth), 6);

    scene.find("trees").destroy();
    const std::vector<dvec3> bare = draw_frames(following_frames);
    EXPECT_LT(levels_between(bare, trace(view, settings)), 2);
}

}  // namespace
}  // namespace oriel::test
