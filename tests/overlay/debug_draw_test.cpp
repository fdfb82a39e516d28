#include <random>

#include "overlay/ink.h"

namespace oriel::test {
namespace {

TEST(DebugDraw, ALineCoversItsLengthTimesItsWidthAroundItsMiddle) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<double> place(5, 95);
    for (const float width : {0.5f, 1.0f, 1.0f, 2.5f, 6.0f}) {
        Board board({101, 99});
        const Vec3 from{place(random), -place(random), 0};
        const Vec3 to{place(random), -place(random), 3};
        board.view.debug.line(from, to, {.width_pixels = width});
        const Ink ink = ink_of(board.still(plain()));
        EXPECT_NEAR(ink.area / std::hypot(to.x - from.x, to.y - from.y) / width, 1, 0.03);
        EXPECT_LT(std::hypot(ink.x - (from.x + to.x) / 2, ink.y + (from.y + to.y) / 2), 0.5);
    }
}

TEST(DebugDraw, WhatPassesTheEyeIsCutEvenFarFromTheOrigin) {
    const double far = 6378137.123;
    Board board = in_perspective({far, 0, 0});
    board.view.debug.line({far + 1, 0, -5}, {far + 1, 0, 1000}, {.width_pixels = 2});
    const Ink line = ink_of(board.still(plain()));
    EXPECT_NEAR(line.area, 2 * 40, 0.5);
    EXPECT_NEAR(line.x, 80, 0.2);

    board.view.debug.clear();
    board.view.debug.triangle({far - 1e3, -1, -5}, {far + 1e3, -1, -5}, {far, -1, 1e3});
    EXPECT_NEAR(ink_of(board.still(plain())).area, 100 * 40, 1);
}

TEST(DebugDraw, ALineIsHiddenFromWhereItPassesThroughAWall) {
    Board board = in_perspective();
    board.card(grey(0), 0, 0, 100, 100, -4.05);
    for (const bool tested : {true, false}) {
        board.view.debug.clear();
        board.view.debug.line({1, 0, -2}, {1, 0, -50}, {.width_pixels = 2, .depth_test = tested});
        const Ink ink = ink_of(board.still(plain()));
        EXPECT_EQ(ink.right, 75);
        EXPECT_NEAR(ink.left, 50 + 50.0 / (tested ? 4 : 50), tested ? 1.5 : 0);
    }
}

TEST(DebugDraw, SolidsHaveNoCracksAndHideEachOtherInAnyOrder) {
    for (const double side : {1, -1}) {
        Board board({64, 64});
        board.view.debug.sphere({32, -32, -20 + side * 10}, 25, {.color = {side > 0 ? 9.0f : 0, 9, 0}, .solid = true});
        board.view.debug.box({{22, -42, -1}, {42, -22, 0}}, {.color = {0, 0, 9}, .solid = true},
                             {.position = {0, 0, 10}});
        const Pictures pictures = board.still(plain());
        const double disc = 24 / 2.0 * std::sin(std::numbers::pi / 12) * 25 * 25;
        EXPECT_NEAR(ink_of(pictures).area + ink_of(pictures, 2).area, disc, 15);
        // The nearer sphere pokes through the box.
        EXPECT_EQ(shown(pictures, 32, 32, 2), side > 0 ? 0 : 255);
    }
}

TEST(DebugDraw, ManyShapesBlendInTheirOrder) {
    Board board({20, 20});
    double expected = 0;
    for (int index = 0; index < 9000; ++index) {
        const float light = index % 3 == 0 || index > 8500 ? 1 : 0;
        board.view.debug.triangle({-50, 50, 0}, {150, 50, 0}, {-50, -150, 0},
                                  {.color = {light, light, light, 1.0f / 512}});
        expected += (light - expected) / 512;
    }
    EXPECT_NEAR(radiance(board.still(plain(), {Output::linear}), 17, 17), expected, 1e-3);
}

TEST(DebugDraw, WhiteIsWhiteAtAnyExposureAndSparesTheLabels) {
    for (const double light : {1e-3, 1e5}) {
        Board board;
        board.wall(grey(light));
        const Pictures bare = board.still(plain(), all_outputs);
        board.view.debug.line({0, -20, 0}, {64, -20, 0}, {.color = grey(0.5), .width_pixels = 6});
        const Pictures pictures = board.still(plain().set("exposure.auto", true), all_outputs);
        expect_shown(pictures, 9, 20, {to_srgb(0.5), to_srgb(0.5), to_srgb(0.5)});
        EXPECT_EQ(pictures.ids, bare.ids);
        EXPECT_EQ(pictures.depth, bare.depth);
    }
}

TEST(DebugDraw, TextStandsAtItsPixelAndSkipsTheToneCurve) {
    Board board({96, 64});
    board.view.debug.text("HH", 10, 5, {}, 40);
    const Pictures pictures = board.still(plain().set("tonemap.operator", "agx"));
    const Ink ink = ink_of(pictures);
    EXPECT_NEAR(ink.x, 10 + 0.6 * 40, 0.5);  // each letter of the built-in font is 0.6 em wide
    EXPECT_NEAR(ink.bottom - ink.top, 0.66 * 40, 1.5);
    EXPECT_EQ(shown(pictures, std::size_t(ink.left) + 1, std::size_t(ink.y)), 255);
}

TEST(DebugDraw, RefusesWhatIsNotFiniteAndAddsNoneOfIt) {
    Board board;
    DebugDraw& debug = board.view.debug;
    const double bad = std::numeric_limits<double>::quiet_NaN();
    EXPECT_THAT(refusal_of([&] { debug.line({}, {bad, 0, 0}); }), testing::HasSubstr("coordinate"));
    EXPECT_THAT(refusal_of([&] { debug.box({{}, {9, 9, bad}}); }), testing::HasSubstr("coordinate"));
    EXPECT_THAT(refusal_of([&] { debug.sphere({}, -1); }), testing::HasSubstr("size"));
    EXPECT_THAT(refusal_of([&] { debug.circle({}, {}, 1); }), testing::HasSubstr("axis"));
    EXPECT_THAT(refusal_of([&] { debug.arrow({}, {9, -9, 0}, {.width_pixels = 0}); }), testing::HasSubstr("width"));
    EXPECT_FALSE(has_pass(shared_engine().render_frame(board.view), "overlay"));
}

}  // namespace
}  // namespace oriel::test
