// Views and worlds share probes, and a still is nonetheless a pure function of its inputs.
#include "cached/rooms.h"

namespace oriel::test {
namespace {

Scene furnished_room() {
    Scene scene = in_the_dark();
    add_room(scene, 2);
    add_box(scene, {-1, 0.5, -1}, {1, 1, 1}, matte({0.7f, 0.1f, 0.1f})).set_name("crate");
    add_box(scene, {0.5, 1, -1.9}, {1, 2, 0.02}, {.metallic = 1, .roughness = 0});
    add_lamp(scene, {0, 2, 0}, 2).set_name("lamp");
    return scene;
}

Settings quick() {
    return cached_light().set("lighting.probe_samples", 64);
}

TEST(SharedCache, AStillHasTheSameBytesAloneAmongOthersAndAfterThem) {
    Scene scene = furnished_room();
    std::vector<View> views{room_view(scene)};
    for (int other = 1; other < 6; ++other)
        views.push_back({scene, Camera().look_at({1.8 - 0.5 * other, 0.4 * other, 1.5}, {-1, 1, -2}), room_size});
    for (const Settings& settings : {quick(), fused(quick())}) {
        const auto forget = [&] { scene.find("lamp").set_light(Light{.intensity = 2}); };
        forget();
        const std::vector<dvec3> alone = trace(views[0], settings);
        forget();
        std::ranges::reverse(views);
        const Frame together = shared_engine().render_still(views, settings, {Output::linear});
        std::ranges::reverse(views);
        EXPECT_EQ(colors_of(together.views.back()), alone);
        EXPECT_EQ(trace(views[0], settings), alone);
        EXPECT_NE(trace(views[0], Settings(settings).set("lighting.seed", 1)), alone);
    }
}

TEST(SharedCache, AStillShowsEveryChangeAtOnce) {
    Scene scene = furnished_room();
    const std::vector<dvec3> before = trace(room_view(scene), quick());
    scene.find("crate").set_position({0, 0.5, -1});
    scene.find("lamp").set_position({-1, 1, 1});
    const std::vector<dvec3> after = trace(room_view(scene), quick());
    EXPECT_NE(after, before);

    Scene twin = furnished_room();
    twin.find("crate").set_position({0, 0.5, -1});
    twin.find("lamp").set_position({-1, 1, 1});
    EXPECT_EQ(trace(room_view(twin), quick()), after);
}

TEST(SharedCache, TheParanoidGraphChangesNoByteOfStillsOrOfFrames) {
    Engine usual({.device = test_device(), .validation = true});
    Engine paranoid({.device = test_device(), .validation = true, .paranoid = true});
    Scene scene = furnished_room();
    View view = room_view(scene);
    const auto expect_equal = [&](const auto& draw_with) {
        EXPECT_TRUE(same_pictures(draw_with(usual).views[0], draw_with(paranoid).views[0]));
    };
    expect_equal([&](Engine& engine) { return engine.render_still(view, quick(), {Output::linear}); });
    for (int frame = 0; frame < 10; ++frame) {
        view.camera.position.x -= 0.1;
        scene.find("crate").set_position({-1 + 0.1 * frame, 0.5, -1});
        expect_equal([&](Engine& engine) { return engine.render_frame(view, quick(), {Output::linear}); });
    }
    EXPECT_THAT(usual.take_validation_messages(), testing::IsEmpty());
    EXPECT_THAT(paranoid.take_validation_messages(), testing::IsEmpty());
}

class CachedWorlds : public testing::Test {
protected:
    Worlds two_worlds(const Settings& settings) const {
        return {shared_engine(),
                scene,
                {.count = 2,
                 .cameras = {{{room_view(scene).camera}, room_size}},
                 .outputs = {Output::linear},
                 .settings = settings}};
    }
    static void place(Worlds& worlds, const WorldSelection& selection, const std::array<float, 6>& positions) {
        worlds.set(selection, {.values = {{WorldProperty::pose, {positions.data(), {2, 1, 3}}}}});
    }
    /// Each world is lit as a scene of its own would be, whatever the steps before were.
    void expect_own_light(const char* name, const std::array<float, 6>& positions) {
        const Settings settings = fused(quick());
        Worlds worlds = two_worlds(settings);
        const WorldSelection selection = worlds.select(std::array{scene.find(name)});
        place(worlds, selection, positions);
        const auto first = step_colors(worlds);
        for (std::size_t world = 0; world < 2; ++world) {
            Scene twin = furnished_room();
            twin.find(name).set_position({positions[3 * world], positions[3 * world + 1], positions[3 * world + 2]});
            EXPECT_LT(levels_between(first[world], trace(room_view(twin), settings)), 0.5) << world;
        }
        EXPECT_GT(levels_between(first[0], first[1]), 3);
        place(worlds, selection, {0, 1, 0, 0, 1, 0});
        EXPECT_NE(step_colors(worlds), first);
        place(worlds, selection, positions);
        EXPECT_EQ(step_colors(worlds), first);
    }

    void expect_near_paths_by_default(double levels) {
        Worlds worlds = two_worlds(fused(cached_light()));
        const std::array<float, 6> positions{-1, 0.5f, -1, 0, 1.4f, 0};
        place(worlds, worlds.select(std::array{scene.find("crate")}), positions);
        const auto colors = step_colors(worlds);
        EXPECT_EQ(step_colors(worlds), colors);
        for (std::size_t world = 0; world < 2; ++world) {
            scene.find("crate").set_position(
                {positions[3 * world], positions[3 * world + 1], positions[3 * world + 2]});
            EXPECT_LT(levels_between(colors[world], true_light(room_view(scene))), levels) << world;
        }
    }

    Scene scene = furnished_room();
};

TEST_F(CachedWorlds, EachBouncesLightOffItsOwnThings) {
    expect_own_light("crate", {-1, 0.5f, -1, 0, 1.4f, 0});
}

TEST_F(CachedWorlds, EachBouncesTheLightOfItsOwnLamps) {
    expect_own_light("lamp", {0, 2, 0, -1.8f, 0.3f, -1.8f});
}

TEST_F(CachedWorlds, AreNearPathsInAClosedRoom) {
    scene = in_the_dark();
    add_room(scene, 2);
    add_box(scene, {}, {1, 1, 1}, matte({0.7f, 0.1f, 0.1f})).set_name("crate");
    add_lamp(scene, {0.5, 2, -1}, 2);
    expect_near_paths_by_default(6);
}

TEST_F(CachedWorlds, AreNearPathsInTheOpen) {
    scene = in_a_furnace();
    add_box(scene, {0, -1, 0}, {40, 2, 40}, matte({0.2f, 0.7f, 0.2f}));
    add_box(scene, {-2, 1, 0}, {0.1, 2, 4}, matte(0.7f));
    add_box(scene, {}, {1, 1, 1}, matte({0.7f, 0.1f, 0.1f})).set_name("crate");
    add_lamp(scene, {0.5, 2, -1}, 2);
    expect_near_paths_by_default(4);
}

TEST_F(CachedWorlds, ThoseThatDifferInNothingHaveTheLightOfAStill) {
    Worlds worlds = two_worlds(fused(cached_light()));
    const auto both = step_colors(worlds);
    EXPECT_EQ(both[0], both[1]);
    EXPECT_LT(levels_between(both[0], trace(room_view(scene), fused(cached_light()))), 0.5);
    EXPECT_EQ(step_colors(worlds), both);
}

}  // namespace
}  // namespace oriel::test
