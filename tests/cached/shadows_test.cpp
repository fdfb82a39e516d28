// The shadows that direct and cached light have by default, against closed forms.
#include "cached/rooms.h"
#include "paths/shadow_scenes.h"

namespace oriel::test {
namespace {

class DefaultShadows : public testing::TestWithParam<const char*> {
protected:
    /// The black roofs of these scenes bounce nothing.
    static Settings settings() { return fused(cached_light()).set("lighting.mode", GetParam()); }
};

/// A pixel has few rays, so this compares means over blocks of a picture that is as high as a block is wide.
void expect_mean_lux(const Scene& scene, double reach, const Settings& settings,
                     const std::function<double(double)>& truth, double tolerance) {
    const FloorStrip strip{reach, 32};
    View view = strip.view_of(scene);
    view.size.height = 8;
    view.camera.height *= 8;
    const std::vector<dvec3> colors = trace(view, settings);
    for (std::size_t column = 0; column < strip.pixels; ++column) {
        double sum = 0;
        for (std::size_t row = 0; row < 8; ++row) sum += colors[row * strip.pixels + column].g;
        EXPECT_NEAR(sum / 8 * pi, truth(strip.x_of(column)), tolerance) << "at x = " << strip.x_of(column);
    }
}

TEST_P(DefaultShadows, TheSunOfAnEnvironmentImageCastsOneWithItsPenumbra) {
    const double lux = 100 * pi * std::pow(std::sin(pi / 64), 2);
    const auto truth = [&](double x) { return lux * share_of_disc(x / (2 * std::tan(pi / 64))); };
    expect_mean_lux(under_a_pictured_sun(), 0.15, settings(), truth, 0.15 * lux);
}

TEST_P(DefaultShadows, AModelsLampShinesThroughItsOwnBulbButNotThroughItsWall) {
    const auto truth = [](double x) { return x < 0 ? 0 : 8 / std::pow(4 + x * x, 1.5); };
    expect_lux(under_a_models_lamp(), {}, settings(), truth, 0.01);
}

TEST_P(DefaultShadows, EachOfTwoHundredLampsHasOne) {
    Scene scene = in_the_dark();
    add_white_floor(scene);
    add_half_roof(scene);
    const auto x_of_lamp = [](int index) { return (index - 99.5) / 50; };
    for (int index = 0; index < 200; ++index) add_lamp(scene, {x_of_lamp(index), 4, 0}, 0.1f);
    const auto truth = [&](double x) {
        double lux = 0;
        for (int index = 0; index < 200; ++index)
            lux += x + x_of_lamp(index) > 0 ? 0.4 / std::pow(16 + std::pow(x - x_of_lamp(index), 2), 1.5) : 0;
        return lux;
    };
    expect_lux(scene, {}, settings(), truth, 0.01);
}

TEST_P(DefaultShadows, ASunASphereAndARectangleHaveTheirPenumbras) {
    Scene scene = in_the_dark();
    add_white_floor(scene);
    add_half_roof(scene);
    Entity light = add_light(scene, {0, 50, 0}, {.type = LightType::directional, .angle_radians = 0.1f});
    expect_mean_lux(scene, 0.15, settings(), [](double x) { return share_of_disc(x / (2 * std::tan(0.05))); }, 0.12);
    light.set_light(Light{.intensity = 50 * 50, .radius = 3});
    expect_mean_lux(scene, 0.15, settings(), [](double x) { return share_of_disc(x / (3.0 * 2 / 48)); }, 0.12);
    light.set_light(Light{.type = LightType::rectangle, .intensity = 50 * 50, .size = {6, 0.5f}});
    expect_mean_lux(scene, 0.15, settings(), [](double x) { return std::clamp(0.5 + x * 4, 0.0, 1.0); }, 0.12);
}

/// It has scatter, out of every view, and so the shadows of its suns come from maps.
Scene large_dark_world() {
    return Scene::parse(R"({"environment": {"intensity": 0}, "entities": [{"position": [0, -30, 0], "scatter":
        {"size": [9, 9], "density": 0.1, "genera": [{"shape": {"type": "box"}, "distance": 100}]}}]})");
}

void expect_tinted_shadows(Scene (*make_world)()) {
    const MaterialDescription pane{.base_color = {0.9f, 0.4f, 0.1f}, .roughness = 0, .lobes = {.transmission = 1}};
    const auto veil = [](float opacity) {
        return MaterialDescription{
            .base_color = {0, 0, 0, opacity}, .blending = Blending::alpha, .lobes = {.specular = 0}};
    };
    // A pane reflects 4% of what meets it head on.
    for (const auto& [roof, passed] :
         {std::pair(pane, dvec3(0.9, 0.4, 0.1) * 0.96), {veil(0.3f), dvec3(0.7)}, {veil(0.6f), dvec3(0.4)}}) {
        Scene scene = make_world();
        add_white_floor(scene);
        add_half_roof(scene, roof);
        add_light(scene, {}, {.type = LightType::directional, .intensity = float(pi)});
        const Settings direct = cached_light().set("lighting.mode", "direct").set("ssr.enabled", false);
        EXPECT_THAT(trace(FloorStrip{1, 8}.view_of(scene), direct)[0], IsNearColor(passed, 0.005));
    }
}

TEST(TracedShadows, GlassAndBlendedSurfacesTintTheLightInSmallAndLargeWorlds) {
    expect_tinted_shadows([] { return in_the_dark(); });
    expect_tinted_shadows(large_dark_world);
}

TEST_P(DefaultShadows, NoSunOrLampReachesASealedRoomAtAnySize) {
    Scene scene = in_the_dark();
    add_room(scene, 2);
    add_lamp(scene, {-2.1, 0.05, -1}, 1000);
    scene.create()
        .set_light(Light{.type = LightType::directional, .intensity = 1e5f})
        .set_rotation({-0.3, 0.8, 0.2, 0.4});
    for (const Size size : {Size{84, 84}, Size{480, 270}}) {
        const Settings quick = settings().set("lighting.probe_samples", 16);
        EXPECT_EQ(mean_of(trace(room_view(scene, size), quick)), dvec3(0)) << size.width;
    }
}

TEST_P(DefaultShadows, AreTheSameAt84PixelsAsAt1080) {
    Scene scene = in_the_dark();
    add_box(scene, {0, -1, 0}, {100, 2, 100}, matte(0.5f));
    for (int bar = -3; bar <= 3; ++bar) add_box(scene, {0.3 * bar, 3, 0}, {0.1, 0.02, 9}, matte(0.0f));
    add_light(scene, {}, {.type = LightType::directional, .angle_radians = 0.03f});
    const auto lit_shares = [&](std::uint32_t side) {
        // A strip of the picture is enough, since the bars run down it.
        const Camera camera{.projection = Projection::orthographic, .height = 2.0 * 12 / side, .near_plane = 0.01};
        const std::vector<dvec3> colors = trace({scene, Camera(camera).look_at({0, 1, 0}, {}), {side, 12}}, settings());
        std::vector<double> shares(12);
        for (std::size_t pixel = 0; pixel < colors.size(); ++pixel)
            shares[pixel % side * 12 / side] += colors[pixel].g * 2 * pi / side;
        return shares;
    };
    const std::vector<double> large = lit_shares(1080);
    EXPECT_LT(std::ranges::min(large), 0.6);
    EXPECT_THAT(lit_shares(84), testing::Pointwise(testing::DoubleNear(0.04), large));
}

TEST(TracedShadows, NoSunReachesASealedRoomInALargeWorld) {
    Scene scene = large_dark_world();
    add_room(scene, 2);
    scene.create()
        .set_light(Light{.type = LightType::directional, .intensity = 1e5f})
        .set_rotation({-0.3, 0.8, 0.2, 0.4});
    const View view = room_view(scene, {84, 84});
    const Settings direct = fused(cached_light()).set("lighting.mode", "direct");
    EXPECT_EQ(mean_of(trace(view, direct)), dvec3(0));
    EXPECT_GT(mean_of(trace(view, Settings(direct).set("shadows.method", "maps"))).g, 1);
}

TEST(MappedShadows, ASunHasItsPenumbraAloneAndWithRays) {
    Scene scene = large_dark_world();
    add_white_floor(scene);
    add_half_roof(scene);
    add_light(scene, {0, 50, 0}, {.type = LightType::directional, .angle_radians = 0.1f});
    const auto truth = [](double x) { return share_of_disc(x / (2 * std::tan(0.05))); };
    const Settings direct = fused(cached_light()).set("lighting.mode", "direct");
    expect_mean_lux(scene, 0.15, direct, truth, 0.12);
    expect_mean_lux(scene, 0.15, Settings(direct).set("shadows.method", "maps"), truth, 0.12);
}

INSTANTIATE_TEST_SUITE_P(Modes, DefaultShadows, testing::Values("direct", "cached"),
                         [](const auto& info) { return std::string(info.param); });

/// A sky of one nit, with a sun that stands 45 degrees high.
std::filesystem::path write_sunny_sky(const ScratchFolder& folder) {
    Pictures sky{.size = {256, 128}, .linear = std::vector<float>(std::size_t{256} * 128 * 4, 1)};
    std::fill_n(sky.linear.begin() + (32 * 256 + 100) * 4, 3, 20000);
    save(sky, Output::linear, folder / "sunny.exr");
    return folder / "sunny.exr";
}

class EnvironmentSun : public testing::Test {
protected:
    EnvironmentSun() {
        add_box(scene, {0, -1, 0}, {100, 2, 100}, matte(0.3f));
        add_box(scene, {0, 2, 0}, {1.5, 0.02, 1.5}, matte(0.0f));
    }

    ScratchFolder folder;
    std::filesystem::path sky = write_sunny_sky(folder);
    Scene scene;
    View view{scene, Camera{.vertical_fov_radians = 2.2}.look_at({0, 1.8, 0.01}, {}), {48, 48}};
    Settings direct = fused(cached_light()).set("lighting.mode", "direct");
};

TEST_F(EnvironmentSun, TurnsAndDimsWithItsImageByRaysAndByMaps) {
    scene.set_environment(sky, 0.5f, 2);
    const std::vector<dvec3> truth = trace(view, raw_paths(32));
    EXPECT_LT(levels_between(trace(view, direct), truth, view.size), 1.5);
    EXPECT_LT(levels_between(trace(view, Settings(direct).set("shadows.method", "maps")), truth, view.size), 2);
    EXPECT_GT(levels_between(trace(view, Settings(direct).set("shadows.enabled", false)), truth, view.size), 2);
}

TEST_F(EnvironmentSun, BouncesOntoACeilingAsPathsDo) {
    scene.set_environment(sky, 0.5f, 2);
    add_box(scene, {0, 1.9, 0}, {3, 0.02, 3}, matte(0.8f));
    view.camera = Camera().look_at({0, 1, 0.01}, {0, 2, 0});
    const double truth = mean_of(trace(view, raw_paths(32))).g;
    EXPECT_NEAR(mean_of(trace(view, fused(cached_light()))).g, truth, 0.03 * truth);
}

TEST_F(EnvironmentSun, IsHiddenByAnAtmosphere) {
    add_light(scene, {}, {.type = LightType::directional});
    direct.set("atmosphere.enabled", true).set("shadows.method", "maps");
    const std::vector<dvec3> without = trace(view, direct);
    scene.set_environment(sky);
    EXPECT_LT(levels_between(trace(view, direct), without, view.size), 0.01);
}

TEST_F(EnvironmentSun, FollowsEachWorldsOwnEnvironment) {
    scene.set_environment({}, 0);
    Worlds worlds(shared_engine(), scene,
                  {.count = 2,
                   .cameras = {{{view.camera}, view.size}},
                   .outputs = {Output::linear},
                   .settings = direct,
                   .environments = {sky}});
    const std::array<std::int32_t, 2> choices{0, 0};
    const std::array intensities{1.0f, 0.5f};
    const std::array rotations{0.0f, 2.0f};
    worlds.set_environment({.values = {{WorldProperty::choice, {choices.data(), {2}, NumberType::int32}},
                                       {WorldProperty::intensity, {intensities.data(), {2}}},
                                       {WorldProperty::rotation_radians, {rotations.data(), {2}}}}});
    const auto colors = step_colors(worlds, view.size);
    for (std::size_t world = 0; world < 2; ++world) {
        scene.set_environment(sky, intensities[world], rotations[world]);
        EXPECT_LT(levels_between(colors[world], trace(view, direct), view.size), 0.2) << world;
    }
}

TEST_F(EnvironmentSun, AndAWideSunShadeManyWorldsAsTheyShadeStills) {
    // So many pixels are worth a map for each sun.
    constexpr std::size_t count = 32;
    scene.set_environment(sky, 0.5f, 2);
    scene.create()
        .set_light(Light{.type = LightType::directional, .intensity = 5, .angle_radians = 0.15f})
        .set_rotation({-0.6, 0.2, 0.1, 0.77});
    Entity crate = add_box(scene, {}, {0.8, 0.4, 0.8}, matte(0.6f));
    Worlds worlds(
        shared_engine(), scene,
        {.count = count, .cameras = {{{view.camera}, view.size}}, .outputs = {Output::linear}, .settings = direct});
    std::vector<float> positions;
    for (std::size_t world = 0; world < count; ++world) {
        const auto turn = float(world);
        positions.insert(positions.end(), {1.5f * std::cos(turn), 0.2f + 0.1f * turn, 1.5f * std::sin(turn)});
    }
    worlds.set(worlds.select(std::array{crate}),
               {.values = {{WorldProperty::pose, {positions.data(), {count, 1, 3}}}}});
    const auto colors = step_colors(worlds, view.size);
    for (std::size_t world = 0; world < count; world += 3) {
        crate.set_position({positions[3 * world], positions[3 * world + 1], positions[3 * world + 2]});
        EXPECT_LT(levels_between(colors[world], trace(view, direct), view.size), 0.3) << world;
    }
}

}  // namespace
}  // namespace oriel::test
