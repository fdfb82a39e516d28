#include <iostream>
#include <numbers>

#include "post/board.h"

namespace oriel::test {
namespace {

Settings with_mode(const char* mode) {
    return plain().set("antialiasing.mode", mode);
}

/// The mean error in display light, against many samples, as a share of that with one.
class EdgeError {
public:
    explicit EdgeError(const Board& board)
        : truth_(light_of(board.still(plain().set("antialiasing.samples", 64)))),
          unfiltered_(difference(light_of(board.still(plain())), truth_).mean) {}

    double of(const Pictures& pictures, const std::string& name) const {
        const double share = difference(light_of(pictures), truth_).mean / unfiltered_;
        std::cout << name << " leaves " << share << " of the error\n";
        return share;
    }

private:
    static std::vector<double> light_of(const Pictures& pictures) {
        std::vector<double> light(pictures.display.size());
        std::ranges::transform(pictures.display, light.begin(), [](int level) { return from_srgb(level / 255.0); });
        return light;
    }

    std::vector<double> truth_;
    double unfiltered_;
};

/// Cards at many angles and a disc, over a dim wall.
Board shapes() {
    Board board({160, 120});
    board.wall({0.02f, 0.03f, 0.08f});
    const Color colors[] = {grey(0.9), {0.9f, 0.2f, 0.05f}, {0.1f, 0.6f, 0.2f}};
    for (int index = 0; index < 11; ++index) {
        const int row = index / 4;
        board.card(colors[index % 3], 20.3 + 40 * (index % 4), 20.1 + 40 * row, 28, 20, 0, 0.07 + 0.137 * index);
    }
    board.card(grey(0.7), 140.2, 100.4, 1, 1).set_mesh(Mesh::sphere(), Board::glow(grey(0.7))).set_scale({32, 32, 1});
    return board;
}

TEST(Smaa, CutsEdgeErrorByAThirdAtEveryQuality) {
    const Board board = shapes();
    const EdgeError error(board);
    std::vector<double> shares;
    for (const std::string quality : {"low", "medium", "high", "ultra"}) {
        shares.push_back(error.of(board.still(with_mode("smaa").set("antialiasing.quality", quality)), quality));
        EXPECT_LT(shares.back(), 2.0 / 3) << quality;
    }
    EXPECT_LT(shares[2], shares[0]);
    EXPECT_EQ(board.frame(with_mode("smaa")).display, board.still(with_mode("smaa")).display);
}

TEST(Smaa, HigherQualitiesFollowDiagonalsAndLongEdges) {
    for (const double radians : {0.025, std::numbers::pi / 4 - 0.05, std::numbers::pi / 4 + 0.05, -0.74, -0.83}) {
        Board board({96, 96});
        board.card(grey(1), 48, 48.2, 400, 41, 0, radians);
        const EdgeError error(board);
        const double ultra = error.of(board.still(with_mode("smaa").set("antialiasing.quality", "ultra")), "ultra");
        EXPECT_LT(ultra, 0.35) << radians;
        EXPECT_LT(ultra, 0.7 * error.of(board.still(with_mode("smaa").set("antialiasing.quality", "low")), "low"));
    }
}

TEST(Smaa, SmoothsAlphaAndSparesTheLinearPictureAndSupersampledStills) {
    Board board;
    board.card({0, 0, 0}, 32, 24, 30, 20, 0, 0.2);
    const auto partly_covered = [&](const char* mode) {
        const Pictures pictures = board.still(with_mode(mode).set("environment.background", false));
        return std::ranges::count_if(pictures.display, [](int level) { return level % 255 != 0; });
    };
    EXPECT_EQ(partly_covered("none"), 0);
    EXPECT_GT(partly_covered("smaa"), 60);

    const Board other = shapes();
    EXPECT_EQ(other.still(with_mode("smaa"), all_outputs).linear, other.still(plain(), all_outputs).linear);
    EXPECT_EQ(other.still(with_mode("smaa").set("antialiasing.samples", 2)).display,
              other.still(plain().set("antialiasing.samples", 2)).display);
}

TEST(Taa, CutsEdgeErrorByAThirdAtRestAndInMotion) {
    Board board = shapes();
    const Settings taa = with_mode("taa");
    EXPECT_LT(EdgeError(board).of(board.frames(24, taa), "TAA at rest"), 0.3);
    Pictures last;
    for (int frame = 0; frame < 16; ++frame) {
        board.view.camera.position.x += 0.37;
        board.view.camera.position.y -= 0.21;
        last = board.frame(taa);
    }
    EXPECT_LT(EdgeError(board).of(last, "TAA in motion"), 2.0 / 3);
}

TEST(Taa, FollowsAPerspectiveCameraOverSlopingGround) {
    Board board = shapes();
    board.view.camera = {};
    Pictures last;
    for (int frame = 0; frame < 20; ++frame) {
        board.view.camera.look_at({60 + 0.3 * frame, -170 + 0.3 * frame, 70}, {80, -65, 0});
        last = board.frame(with_mode("taa"));
    }
    EXPECT_LT(EdgeError(board).of(last, "TAA in perspective"), 2.0 / 3);
}

TEST(Taa, LeavesNoTrailBehindAMovingObject) {
    for (const double speed : {0.6, 3.3}) {
        // Every pixel has black and white around it, so clamping colours cannot remove a grey trail.
        Board board({96, 48});
        for (int x = 0; x < 96; x += 2) board.card(grey(1), x + 0.5, 24, 1, 48, -6);
        const Pictures empty = board.still(plain());
        Entity mover = board.card(grey(0.4), 14, 24, 12, 12, 4, 0.3);
        board.frames(3, with_mode("taa"));
        for (int frame = 1; frame <= 16; ++frame) {
            const double centre = 14 + speed * frame;
            mover.set_position({centre, -24, 4});
            const Pictures pictures = board.frame(with_mode("taa"));
            EXPECT_NEAR(shown(pictures, std::size_t(centre), 24), 255 * to_srgb(0.4), 1);
            // It reaches 7.5 pixels from its centre.
            for (std::size_t x = 0; double(x) < centre - 10; ++x) {
                for (std::size_t y = 12; y < 36; ++y) {
                    ASSERT_NEAR(shown(pictures, x, y), shown(empty, x, y), 2) << speed << " " << frame << " " << x;
                }
            }
        }
    }
}

TEST(Taa, StartsAfreshAfterACutAResizeOrInAnotherScene) {
    Board board = shapes();
    const Settings taa = with_mode("taa");
    const auto is_fresh = [&](const Board& seen) { return seen.frame(taa).display == seen.still(plain()).display; };
    board.frames(3, taa);
    EXPECT_FALSE(is_fresh(board));
    board.view.camera_cut = true;
    EXPECT_TRUE(is_fresh(board));
    board.view.camera_cut = false;
    EXPECT_FALSE(is_fresh(board));
    board.view.size = {151, 97};
    EXPECT_TRUE(is_fresh(board));
    EXPECT_FALSE(is_fresh(board));
    EXPECT_TRUE(is_fresh(shapes()));
    EXPECT_TRUE(is_fresh(board));
}

TEST(Taa, LabelsAndPicksComeFromThePixelsCentre) {
    Board board = shapes();
    board.view.picks = {{7, 15}, {20, 20}};
    const std::vector<Output> outputs{Output::display, Output::depth, Output::normal, Output::ids, Output::motion};
    const Frame centred = shared_engine().render_still(board.view, plain().set("lod.error_pixels", 1), outputs);
    board.frames(2, with_mode("taa"));
    Frame jittered = shared_engine().render_frame(board.view, with_mode("taa"), outputs);
    EXPECT_NE(jittered.views[0].display, centred.views[0].display);
    jittered.views[0].display = centred.views[0].display;
    EXPECT_TRUE(same_pictures(jittered.views[0], centred.views[0]));
    EXPECT_EQ(jittered.picks.at(1).position.x, centred.picks.at(1).position.x);
    EXPECT_NE(jittered.picks.at(1).id, 0);
}

TEST(Taa, AStillOfOneSampleTakesSixteen) {
    const Board board = shapes();
    EXPECT_EQ(board.still(with_mode("taa")).display, board.still(plain().set("antialiasing.samples", 16)).display);
}

}  // namespace
}  // namespace oriel::test
