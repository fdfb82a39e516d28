#include <numbers>
#include <random>

#include "effects/spots.h"
#include "support/refusal.h"

namespace oriel::test::particles {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

/// One hard disc that stands still.
std::string disc(const std::string& color, double z, const std::string& more = "") {
    return emitter(R"("rate": 0, "bursts": [{"count": 1}], "speed": [0, 0], "size": [2, 2], "softness": 0,
        "depth_fade": 0, "color": [)" +
                       color + "]" + more,
                   "0, 0, " + std::to_string(z));
}

const std::string smoke = emitter(R"("rate": 60, "size": [0.02, 1.5], "color": [0.8, 0.6, 0.4, 0.4], "lit": true,
    "raggedness": 1, "turbulence": 0.4, "spread": 90, "spin": 40)") +
                          R"(, {"position": [1, 2, 1], "look_at": [0, 0, 0], "light": {"type": "directional"}},
    {"shape": {"type": "box", "size": [0.5, 0.5, 0.5]}})";
const std::string sparks = emitter(R"("rate": 3000, "size": [0.005, 0.05], "speed": [1, 4], "gravity": [0, -5, 0],
    "stretch": 0.03, "blending": "additive", "intensity": 5)");

TEST(Particles, APathFollowsBallisticsWithDragAndWind) {
    for (const double drag : {0.0, 0.05, 1.5}) {
        Scene scene = under_even_sky("0", emitter(specks + R"("rate": 0, "bursts": [{"count": 1, "time": 10}],
            "spread": 0, "speed": [5, 5], "gravity": [0.5, -6, 0], "wind": [-2, 0, 0], "drag": )" +
                                                  std::to_string(drag)));
        std::array position = {0.0, 0.0};
        std::array velocity = {0.0, 5.0};
        constexpr int steps = 100000;
        for (int part = 1; part <= 3; ++part) {
            for (int step = 0; step < steps; ++step) {
                constexpr double seconds = 0.6 / steps;
                velocity = {velocity[0] + (0.5 + drag * (-2 - velocity[0])) * seconds,
                            velocity[1] + (-6 - drag * velocity[1]) * seconds};
                position = {position[0] + velocity[0] * seconds, position[1] + velocity[1] * seconds};
            }
            scene.set_time(10 + 0.6 * part);
            const Spot spot = spot_in(from_front(scene));
            EXPECT_NEAR(spot.x, position[0], 1e-3) << drag;
            EXPECT_NEAR(spot.y, position[1], 1e-3) << drag;
        }
    }
}

TEST(Particles, KeepTheirEnergyAtEverySize) {
    for (const double size : {0.002, 0.05, 0.18, 0.2, 0.5, 3.0}) {
        Scene scene = under_even_sky("0", emitter(specks + R"("rate": 0, "bursts": [{"count": 50}], "shape": "box")"));
        scene.roots()[0].set("particles.size", std::to_string(size) + "," + std::to_string(size));
        EXPECT_NEAR(spot_in(from_front(scene)).area / (50 * pi * size * size / 4), 1, 0.01) << size;
    }
}

TEST(Particles, StreaksThatCrossTheEyesPlaneFarToOneSideStayOutOfThePicture) {
    const Scene scene = under_even_sky(
        "0",
        emitter(R"("rate": 20000, "speed": [6, 7], "spread": 9, "size": [0.002, 0.009], "stretch": 0.004)", "7, 0, 0"));
    const View view{scene, Camera{.near_plane = 0.001}.look_at({0, 1.5, 0}, {0, 0, 0}), {32, 32}};
    const Frame frame = shared_engine().render_still(
        view,
        Settings().set("lighting.mode", "direct").set("antialiasing.samples", 1).set("environment.background", false),
        {Output::linear});
    EXPECT_THAT(frame.views.front().linear, testing::Each(0));
}

TEST(Particles, RatesAndBurstsGiveTheirCounts) {
    Scene scene = under_even_sky("0", emitter(specks + R"("shape": "box", "speed": [0, 0], "lifetime": [2, 2],
        "rate": 100, "start": 1, "stop": 6, "bursts": [{"time": 10, "count": 30, "every": 1.5}])"));
    for (const auto& [seconds, count] : {std::pair(0.5, 0),
                                         {1.505, 51},
                                         {4.005, 200},
                                         {7.005, 99},
                                         {9.0, 0},
                                         {10.1, 30},
                                         {11.6, 60},
                                         {1e7 + 1.1, 30}}) {
        scene.set_time(seconds);
        EXPECT_NEAR(spot_in(from_front(scene)).area / speck_area, count, 0.1) << seconds;
    }
}

TEST(Particles, FillTheirShapesEvenly) {
    // Along X and Y, in a shape 4 metres across: the mean of the squared distance from its middle.
    for (const auto& [shape, expected] : {std::pair("box", 2 * 4.0 / 3), {"sphere", 2 * 4.0 / 5}, {"disc", 4.0 / 4}}) {
        const Scene scene =
            under_even_sky("0", emitter(specks + R"("rate": 20000, "speed": [0, 0], "extent": [4, 4, 4])"));
        scene.roots()[0].set("particles.shape", shape);
        EXPECT_NEAR(spot_in(from_front(scene)).squared_radius / expected, 1, 0.02) << shape;
    }
}

TEST(Particles, SizeAndColourFollowTheirStages) {
    Scene scene = under_even_sky("0", disc("1, 1, 1, 1", 0, R"(, "blending": "additive", "life": [
        {"at": 0.25, "size": 1}, {"at": 0.75, "size": 2, "color": [0.5, 1, 1, 0.5]}])"));
    for (const auto& [seconds, expected] : {std::pair(0.2, 1.0), {1.0, 1.5 * 1.5 * 0.75 * 0.75}, {1.9, 4 * 0.25}}) {
        scene.set_time(seconds);
        EXPECT_NEAR(spot_in(from_front(scene)).area / pi, expected, 0.01) << seconds;
    }
}

TEST(Particles, BlendAsIfSortedWhateverTheirOrder) {
    std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<double> chance(0, 1);
    for (const auto& [count, tolerance] : {std::pair(3, 0.002), {40, 0.03}}) {
        std::vector<std::string> discs;
        double expected = 1;
        for (int index = 0; index < count; ++index) {
            const double red = chance(random);
            const double alpha = chance(random) * 0.9 * 3 / count;
            discs.push_back(disc(std::to_string(red) + ", 0, 0, " + std::to_string(alpha), 0.2 * index));
            expected += (red - expected) * alpha;
        }
        std::ranges::shuffle(discs, random);
        std::string entities = "{}";
        for (const std::string& each : discs) entities += "," + each;
        EXPECT_NEAR(seen_along(under_even_sky("1", entities), front)[0], expected, tolerance) << count;
    }
}

// Tiles with specks are blended in another way than those without.
TEST(Particles, SpecksWithoutLightLeaveSmokeAsItIs) {
    const std::string puffs = emitter(R"("rate": 0, "bursts": [{"count": 40}], "shape": "box", "extent": [5, 5, 5],
        "size": [1, 4], "raggedness": 1, "color": [0.8, 0.1, 0.1, 0.5])") +
                              "," + disc("0, 1, 0, 0.7", 1) + "," +
                              disc("0, 0, 1, 0.5", 0, R"(, "blending": "additive")");
    const std::string dark = emitter(specks + R"("rate": 0, "bursts": [{"count": 2000}], "shape": "box",
        "extent": [8, 8, 1], "color": [0, 0, 0, 1])");
    const Pictures alone = from_front(under_even_sky("1", puffs));
    EXPECT_GT(difference(alone.linear, from_front(under_even_sky("1", dark)).linear).mean, 0.05);
    EXPECT_LT(difference(alone.linear, from_front(under_even_sky("1", puffs + "," + dark)).linear).max, 0.003);
}

TEST(Particles, FadeTowardASurfaceAndHideBehindIt) {
    const std::string wall = R"({"position": [0, 0, -0.5], "shape": {"type": "box", "size": [9, 9, 1]},
        "material": {"base_color": [0, 0, 0], "unlit": true}},)";
    for (const auto& [z, expected] : {std::pair(-0.1, 0.0), {0.5, 0.5}, {1.5, 1.0}}) {
        const Scene scene = under_even_sky("0", wall + disc("1, 1, 1, 1", z));
        scene.roots()[1].set("particles.depth_fade", 0.5);
        EXPECT_NEAR(seen_along(scene, front)[0], expected, 0.01) << z;
    }
}

TEST(Particles, LieBeforeAndBehindAPaneAndUnderWater) {
    const std::string pane =
        R"({"rotation": [0.7071068, 0, 0, 0.7071068], "shape": {"type": "plane", "size": [9, 1, 9]},
        "material": {"base_color": [0, 0, 0], "opacity": 0.75, "blending": "alpha", "unlit": true}},)";
    EXPECT_NEAR(seen_along(under_even_sky("0", pane + disc("1, 1, 1, 1", 1)), front)[0], 1, 0.002);
    EXPECT_NEAR(seen_along(under_even_sky("0", pane + disc("1, 1, 1, 1", -1)), front)[0], 0.25, 0.002);
    const std::string tank = R"({"position": [0, 2, 0], "water": {"size": [8, 8], "wind_speed": 0,
        "attenuation_color": [0.5, 0.9, 0.9], "attenuation_distance": 1}},)";
    EXPECT_NEAR(seen_along(under_even_sky("0", tank + disc("1, 1, 1, 1", 2)), front)[0], 0.25, 0.002);
}

TEST(Particles, LitOnesScatterTheSkyAndAreShadowed) {
    const std::string lit = disc("0.5, 0.5, 0.5, 1", 0, R"(, "lit": true)");
    EXPECT_NEAR(seen_along(under_even_sky("2", lit), front)[0], 1, 0.02);
    const std::string sunny =
        lit + R"(, {"position": [0, 1, 0], "look_at": [0, 0, 0], "light": {"type": "directional"}},
        {"position": [0, -3, 0], "shape": {"type": "box", "size": [9, 1, 9]}})";
    const std::string roof = R"(, {"position": [0, 3, 0], "shape": {"type": "box", "size": [9, 1, 9]}})";
    const Camera camera = looking({0, 0, 12}, {0, 0, 0});
    EXPECT_GT(seen_along(under_even_sky("0", sunny), camera)[0], 0.02);
    EXPECT_LT(seen_along(under_even_sky("0", sunny + roof), camera)[0], 0.001);
}

TEST(Particles, ATexturePlaysItsFramesAndSurvivesSaving) {
    const ScratchFolder folder;
    Pictures sheet{.size = {16, 8}};
    for (int texel = 0; texel < 16 * 8; ++texel) {
        const bool is_first = texel % 16 < 8;
        sheet.display.insert(sheet.display.end(),
                             {std::uint8_t(is_first ? 255 : 0), std::uint8_t(is_first ? 0 : 255), 0, 255});
    }
    save(sheet, Output::display, folder / "sheet.png");
    const Scene written = under_even_sky("0", disc("1, 1, 1, 1", 0, R"(, "frames": [2, 1])"));
    written.roots()[0].set("particles.texture", (folder / "sheet.png").string());
    written.save(folder / "scene.json");
    Scene scene = load(folder / "scene.json");
    EXPECT_NEAR(spot_in(from_front(scene)).area, 4, 0.01);
    scene.set_time(1.5);
    EXPECT_THAT(seen_along(scene, front), testing::Pointwise(testing::FloatNear(0.001f), Rgba{0, 1, 0, 1}));
}

TEST(Particles, ARealTimeFrameEqualsTheStillOfItsTime) {
    Scene scene = under_even_sky("0.3", smoke + "," + sparks);
    const View view{scene, looking({3, 2, 5}, {0, 0.5, 0}), {80, 60}};
    const Settings settings = with("exposure.auto", "false")
                                  .set("gtao.enabled", false)
                                  .set("ssr.enabled", false)
                                  .set("shadows.enabled", false);
    Frame frame;
    for (const double seconds : {1.0, 2.0, 2.5}) {
        scene.set_time(seconds);
        frame = shared_engine().render_frame(view, settings, {Output::linear});
    }
    const Pictures still = draw(view, settings);
    EXPECT_EQ(frame.views[0].linear, still.linear);
    EXPECT_TRUE(same_pictures(still, draw(view, settings)));
    scene.roots()[0].set("particles.seed", 1);
    EXPECT_GT(difference(still.linear, draw(view, settings).linear).mean, 0.003);
}

TEST(Particles, ABatchEqualsItsViewsAlone) {
    expect_batch_to_equal_singles(
        mixed_views(under_even_sky("0.3", smoke), under_even_sky("0.1", smoke + "," + sparks)));
}

TEST(Particles, NoneIsDroppedWhenManyFillThePicture) {
    const Scene scene = under_even_sky("0", emitter(R"("rate": 0, "bursts": [{"count": 500}], "size": [40, 40],
        "softness": 0, "color": [1, 1, 1, 0.002])"));
    const Pictures pictures = draw({scene, front, {side, side}}, with("environment.background", "false"));
    for (const float value : pictures.linear) ASSERT_NEAR(value, 1 - std::pow(0.998, 500), 0.001);
}

TEST(Particles, AreFramedWhenAloneAndGoneWhenOff) {
    const Scene scene = under_even_sky("0", emitter(R"("size": [0.3, 0.3])", "1e7, 50, 0"));
    const View view{scene, scene.default_camera({64, 64}), {64, 64}};
    EXPECT_GT(linear_at(draw(view), 32, 32)[0], 0.5);
    EXPECT_EQ(linear_at(draw(view, with("particles.enabled", "false")), 32, 32)[0], 0);
}

TEST(Particles, BadEmittersAreRefusedByKey) {
    const auto refusal = [](const std::string& keys) {
        return refusal_of([&] { under_even_sky("0", emitter(keys)); });
    };
    EXPECT_THAT(refusal(R"("rate": 1e8)"), HasSubstr("/entities/0/particles may have 200000000 alive"));
    EXPECT_THAT(refusal(R"("size": [2, 1])"), HasSubstr("/particles/size must have the least first"));
    EXPECT_THAT(refusal(R"("start": 2, "stop": 1)"), HasSubstr("/particles/stop"));
    EXPECT_THAT(refusal(R"("life": [{"at": 1}, {"at": 0}])"), HasSubstr("/particles/life"));
    EXPECT_THAT(refusal(R"("lifetime": [9, 9], "bursts": [{"every": 0.001}])"), HasSubstr("/particles/bursts"));
    EXPECT_THAT(refusal(R"("texture": "missing.png")"), HasSubstr("/particles/texture: "));
}

}  // namespace
}  // namespace oriel::test::particles
