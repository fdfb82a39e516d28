// Depth of field and motion blur in real-time frames. tests/python/test_shutter.py has those of stills.
#include "post/board.h"

namespace oriel::test {
namespace {

TEST(MotionBlur, SpreadsAnEdgeOverItsWaySinceTheFrameBefore) {
    Board board;
    board.wall(grey(0.25));
    Entity card = board.card(grey(1), 92, 24, 200, 200);
    const Settings settings = plain().set("shutter.open", 0.5);
    board.frame(settings, {Output::linear});
    card.set_position({132, -24, 0});
    const Pictures moved = board.frame(settings, {Output::linear});
    for (std::size_t x = 0; x < 64; ++x) {
        const double covered = std::clamp(0.5 + (double(x) + 0.5 - 32) / 20, 0.0, 1.0);
        EXPECT_NEAR(radiance(moved, x, 24), 0.25 + 0.75 * covered, 0.08) << x;
    }
    const Pictures resting = board.frame(settings, {Output::linear});
    EXPECT_EQ(resting.linear, board.frame(plain(), {Output::linear}).linear);
}

TEST(DepthOfField, SpreadsAPointOverItsCircleOfConfusionInARealTimeFrame) {
    Board board({64, 64});
    // A metre is a pixel at the cards' depth of 16.
    board.view.camera.projection = Projection::perspective;
    board.view.camera.vertical_fov_radians = 2 * std::atan(2.0);
    board.card(grey(100), 32, 32, 4, 4, -0.05);
    const double radius = 12;
    const Settings settings = plain().set("depth_of_field.aperture", 2 * radius).set("depth_of_field.focus", 8);
    const Pictures pictures = board.frame(settings, {Output::linear});
    double inside = 0;
    double outside = 0;
    for (std::size_t y = 0; y < 64; ++y) {
        for (std::size_t x = 0; x < 64; ++x) {
            const double distance = std::hypot(double(x) - 31.5, double(y) - 31.5);
            if (distance < radius / 2) inside += radiance(pictures, x, y);
            if (distance > radius + 5) outside += radiance(pictures, x, y);
        }
    }
    EXPECT_NEAR(inside, 1600 / 4.0, 60);
    EXPECT_EQ(outside, 0);
}

TEST(ForwardMotion, IsRefusedInARealTimeFrame) {
    EXPECT_THAT(refusal_of([] { Board().frame(plain(), {Output::forward_motion}); }), testing::HasSubstr("a still"));
}

}  // namespace
}  // namespace oriel::test
