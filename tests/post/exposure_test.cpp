#include "post/board.h"

namespace oriel::test {
namespace {

Settings metered() {
    return plain().set("exposure.auto", true);
}

/// How far above mid grey a pixel shows.
double stops_at(const Pictures& pictures, std::size_t x = 5, std::size_t y = 5) {
    return std::log2(from_srgb(shown(pictures, x, y) / 255.0) / 0.18);
}

constexpr double one_level = 0.03;  // in stops, at mid grey

TEST(Exposure, SettlesOnMidGreyAcrossFortyStops) {
    for (int step = 0; step <= 20; ++step) {
        const double stops = -18 + 2.1 * step;
        Board board;
        board.wall(grey(std::exp2(stops)));
        EXPECT_NEAR(stops_at(board.still(metered())), 0, one_level) << stops;
        EXPECT_NEAR(stops_at(board.frame(metered())), 0, one_level) << stops;
    }
}

TEST(Exposure, GivesTheSamePictureOfASunlitSceneAtAnyBrightness) {
    const auto picture = [](float lux) {
        Board board;
        board.view.scene.create().set_light(Light{.type = LightType::directional, .intensity = lux});
        board.wall(grey(0)).set_material(Material::create({.base_color = grey(0.3)}));
        board.card(grey(0), 32, 24, 40, 40).set_mesh(Mesh::sphere()).set_scale({30, 30, 8});
        return board.still(metered().set("antialiasing.samples", 3)).display;
    };
    const std::vector<std::uint8_t> noon = picture(1e5f);
    EXPECT_LE(difference(noon, picture(0.1f)).max, 2);
    EXPECT_GT(noon[0], 80);
}

TEST(Exposure, MetersBetweenItsPercentilesAndPassesOverWhatIsBlack) {
    Board board;
    board.card(grey(1), 8, 24, 16, 48);
    board.card(grey(4), 24, 24, 16, 48);
    const auto between = [&](int low, int high) {
        return stops_at(
            board.still(metered().set("exposure.low_percentile", low).set("exposure.high_percentile", high)));
    };
    EXPECT_NEAR(between(0, 45), 0, one_level);
    EXPECT_NEAR(between(0, 100), -1, 2 * one_level);
    EXPECT_NEAR(between(55, 100), -2, 2 * one_level);
    EXPECT_THAT(refusal_of([&] { between(60, 50); }), testing::HasSubstr("exposure.low_percentile is 60"));
}

TEST(Exposure, FollowsItsCompensationScaleAndLimits) {
    Board board;
    board.wall(grey(0.18 * 16));
    EXPECT_NEAR(stops_at(board.still(metered().set("exposure.compensation", 1))), 1, one_level);
    EXPECT_NEAR(stops_at(board.still(metered().set("exposure.scale", 4))), 2, one_level);
    EXPECT_NEAR(stops_at(board.still(metered().set("exposure.min_gain", -3))), 1, one_level);
    EXPECT_NEAR(stops_at(board.still(metered().set("exposure.max_gain", -5))), -1, one_level);
}

TEST(Exposure, ALampKeepsItsColourInANightThatStaysDark) {
    Board board;
    board.wall(grey(1e-7));
    board.card({0.8f, 0.3f, 0.05f}, 20, 20, 2, 2);
    expect_shown(board.still(metered().set("exposure.max_gain", 0)), 20, 20,
                 {to_srgb(0.8), to_srgb(0.3), to_srgb(0.05)});
}

TEST(Exposure, AVolumesLimitsMustBeInOrder) {
    EXPECT_THAT(
        [] { Scene::parse(R"({"entities": [{"post_volume": {"exposure": {"min_gain": 5, "max_gain": -5}}}]})"); },
        testing::ThrowsMessage<Error>(testing::HasSubstr("post_volume/exposure/min_gain")));
}

TEST(Exposure, AdaptsByTheScenesClockAndJumpsAtACut) {
    Board board;
    Entity wall = board.wall(grey(1));
    const Settings settings = metered().set("exposure.darken_time", 0.5).set("exposure.brighten_time", 2);
    board.frame(settings);
    wall.set_material(Board::glow(grey(4)));
    for (const double seconds : {0.1, 0.2, 0.7}) {
        board.view.scene.set_time(seconds);
        EXPECT_NEAR(stops_at(board.frame(settings)), 2 * std::exp(-seconds / 0.5), one_level);
        EXPECT_NEAR(stops_at(board.still(settings)), 0, one_level);
    }
    // While the clock stands, a frame counts for a sixtieth of a second.
    board.view.size = {50, 40};
    EXPECT_NEAR(stops_at(board.frames(12, settings)), 2 * std::exp(-0.9 / 0.5), one_level);
    board.view.camera_cut = true;
    EXPECT_NEAR(stops_at(board.frame(settings)), 0, one_level);

    board.view.camera_cut = false;
    wall.set_material(Board::glow(grey(1)));
    board.view.scene.set_time(1.7);
    EXPECT_NEAR(stops_at(board.frame(settings)), -2 * std::exp(-1 / 2.0), 2 * one_level);
}

TEST(Exposure, RecoversFromAFallOfTwentyStops) {
    Board board;
    Entity wall = board.wall(grey(1e5));
    board.frame(metered());
    wall.set_material(Board::glow(grey(0.1)));
    EXPECT_EQ(shown(board.frame(metered()), 5, 5), 0);
    board.view.scene.set_time(10);
    EXPECT_NEAR(stops_at(board.frame(metered())), 0, one_level);
}

TEST(Exposure, TheGentleMeterBringsDownABlindingSkyButLeavesAMildOne) {
    const auto sky = [](const std::string& intensity) {
        Board board;
        board.view.scene = Scene::parse(R"({"environment": {"intensity": )" + intensity + "}}");
        return shown(board.still(plain().set("exposure.auto", "gentle").set("exposure.scale", 0.25)), 5, 5);
    };
    EXPECT_NEAR(from_srgb(sky("1") / 255.0) / from_srgb(sky("0.5") / 255.0), 2, 0.1);
    EXPECT_NEAR(sky("1e5"), 255 * to_srgb(1.25 * 0.25), 4);
}

TEST(Exposure, AutoTakesAFlagOrGentle) {
    EXPECT_EQ(Settings().get("exposure.auto"), "gentle");
    EXPECT_EQ(Settings().set("exposure.auto", "ON").get("exposure.auto"), "true");
    EXPECT_EQ(Scene::parse(R"({"settings": {"exposure": {"auto": false}}})").settings().get("exposure.auto"), "false");
    EXPECT_THAT(refusal_of([] { Settings().set("exposure.auto", "much"); }), testing::HasSubstr("false, true, gentle"));
}

}  // namespace
}  // namespace oriel::test
