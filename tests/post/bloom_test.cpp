#include <oriel/vulkan.h>

#include <random>

#include "post/board.h"

namespace oriel::test {
namespace {

Settings blooming(double intensity = 1) {
    return plain().set("bloom.enabled", true).set("bloom.intensity", intensity).set("bloom.radius", 0.3);
}

double energy(const Pictures& pictures) {
    double sum = 0;
    for (std::size_t index = 1; index < pictures.linear.size(); index += 4) sum += pictures.linear[index];
    return sum;
}

TEST(Bloom, KeepsTheEnergyOfAPointAnywhereInAPictureOfAnySize) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
    for (int turn = 0; turn < 24; ++turn) {
        const Size size{std::uint32_t(8 + random() % 150), std::uint32_t(8 + random() % 110)};
        // Every third lies in a corner.
        const std::size_t x = turn % 3 == 0 ? size.width - 1 : random() % size.width;
        const std::size_t y = turn % 3 == 0 ? 0 : random() % size.height;
        Board board(size);
        board.card(grey(900), double(x) + 0.5, double(y) + 0.5, 1, 1);
        const Pictures pictures = board.still(blooming(), {Output::linear});
        EXPECT_NEAR(energy(pictures) / 900, 1, 0.002) << size.width << "x" << size.height;
        EXPECT_LT(radiance(pictures, x, y), 900 * 0.3);
    }
}

TEST(Bloom, LeavesAnEvenPictureEven) {
    Board board({107, 75});
    board.wall(grey(0.5));
    const std::vector<Output> linear{Output::linear};
    EXPECT_LT(difference(board.still(blooming(), linear).linear, board.still(plain(), linear).linear).max, 1e-4);
}

TEST(Bloom, FallsOffWithDistanceAndReachesFartherWithItsRadius) {
    Board board({128, 128});
    board.card(grey(100), 64, 64, 2, 2);
    const Pictures wide = board.still(blooming(), {Output::linear});
    for (std::size_t x = 65; x < 120; ++x) EXPECT_GT(radiance(wide, x, 64), radiance(wide, x + 1, 64)) << x;
    EXPECT_NEAR(radiance(wide, 64 + 14, 64 + 14) / radiance(wide, 64 + 20, 64), 1, 0.25);
    EXPECT_EQ(radiance(board.still(blooming().set("bloom.radius", 0.03), {Output::linear}), 100, 64), 0);
}

TEST(Bloom, SpreadsOnlyWhatLiesBetweenTheThresholdAndTheClampInExposedLight) {
    Board board;
    board.card(grey(5000), 20.5, 20.5, 1, 1);
    Settings settings = blooming(0.5).set("bloom.threshold", 10).set("bloom.clamp", 110).set("exposure.scale", 0.1);
    const Pictures pictures = board.still(settings, {Output::linear});
    EXPECT_NEAR(energy(pictures) / 5000, 1, 0.002);
    // Half of 1,000 leaves the pixel, which gets about as much of the glow back as its brightest neighbour.
    const double glow = std::max({radiance(pictures, 19, 20), radiance(pictures, 21, 20), radiance(pictures, 21, 21)});
    EXPECT_NEAR(energy(pictures) - radiance(pictures, 20, 20) + glow, 500, 10);
}

TEST(Bloom, GlowsOverATransparentBackground) {
    Board board;
    board.card(grey(50), 32, 24, 4, 4);
    const Pictures pictures = board.still(blooming(0.2).set("environment.background", false));
    EXPECT_GT(shown(pictures, 38, 24, 3), shown(pictures, 44, 24, 3));
    EXPECT_GT(shown(pictures, 44, 24, 3), 0);
    const double over_black = from_srgb(shown(pictures, 38, 24) / 255.0) * shown(pictures, 38, 24, 3) / 255;
    EXPECT_NEAR(over_black, from_srgb(shown(board.still(blooming(0.2)), 38, 24) / 255.0), 0.01);
}

TEST(Bloom, APixelThatIsInfiniteOrNotANumberSpreadsThroughNoPass) {
    Board board;
    board.wall(grey(2));
    const Settings settings = blooming(0.1).set("antialiasing.mode", "taa").set("exposure.auto", true);
    const std::vector<Output> outputs{Output::display, Output::linear};
    const Pictures clean = board.frames(2, settings, outputs);
    const std::vector<std::uint32_t> spirv{
#include "spoil_pixels.inc"
    };
    shared_engine().add_pass({.name = "spoil", .point = PassPoint::hdr, .spirv = spirv, .writes_color = true});
    const Pictures spoilt = board.frames(4, settings, outputs);
    shared_engine().remove_pass("spoil");
    for (std::size_t pixel = 0; pixel < spoilt.linear.size() / 4; ++pixel) {
        const std::size_t x = pixel % 64;
        const std::size_t y = pixel / 64;
        const bool is_bad = (x == 10 && y == 12) || (x == 40 && y == 30);
        ASSERT_EQ(std::abs(radiance(spoilt, x, y) - 2) < 0.02, !is_bad) << x << ", " << y;
        ASSERT_TRUE(std::isfinite(radiance(spoilt, x, y)));
        ASSERT_TRUE(is_bad || std::abs(shown(spoilt, x, y) - shown(clean, x, y)) <= 1);
    }
    EXPECT_LE(difference(board.frame(settings, outputs).display, clean.display).max, 1);
}

}  // namespace
}  // namespace oriel::test
