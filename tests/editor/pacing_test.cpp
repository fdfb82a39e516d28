#include "editor/pacing.h"

#include <gmock/gmock.h>

namespace oriel::editor {
namespace {

/// A device whose time goes with the pixels.
struct Bench {
    double full_ms;
    Pacing pacing;
    double now = 0;
    std::vector<std::uint32_t> stills;  // their samples

    /// The divisors of the frames that are drawn in this time.
    std::vector<double> run(double seconds, bool is_moving, int streaming_frames = 0) {
        std::vector<double> divisors;
        for (const double end = now + seconds; now < end; now += 0.01) {
            if (is_moving) pacing.note_change(now);
            const std::optional<Pacing::Plan> plan = pacing.plan(now);
            if (plan && plan->samples > 0) stills.push_back(plan->samples);
            if (!plan || plan->samples > 0) continue;
            const double milliseconds = full_ms / (plan->divisor * plan->divisor);
            now += milliseconds / 1000;
            pacing.note_frame(milliseconds, streaming_frames-- > 0);
            divisors.push_back(plan->divisor);
        }
        return divisors;
    }
};

TEST(Pacing, ASlowDeviceMovesCoarselyThenDrawsOneSharpFrameAndRests) {
    Bench bench{800, Pacing(false)};
    EXPECT_EQ(bench.run(5, true).back(), 4) << "50 ms a frame";
    EXPECT_THAT(bench.run(60, false), testing::ElementsAre(1));
}

TEST(Pacing, AQuickDeviceKeepsEveryPixel) {
    Bench bench{5, Pacing(true)};
    EXPECT_EQ(bench.run(1, true).back(), 1);
    bench.pacing.settling_count = 24;
    EXPECT_EQ(bench.run(60, false).size(), 24u);
}

TEST(Pacing, AVeryLongFrameWaitsForALongerPause) {
    Bench bench{10000, Pacing(true)};
    bench.run(5, true);
    EXPECT_THAT(bench.run(2.5, false), testing::ElementsAre(3));
    EXPECT_THAT(bench.run(60, false), testing::ElementsAre(1));
}

TEST(Pacing, AtRestStillsGrowToTheScenesSamplesAndBeginAgainAfterAChange) {
    Bench bench{5, Pacing(false)};
    bench.pacing.still_samples = 40;
    bench.run(1, true);
    EXPECT_THAT(bench.stills, testing::IsEmpty());
    bench.run(1, false);
    bench.run(0.1, true);
    bench.run(60, false);
    EXPECT_THAT(bench.stills, testing::ElementsAre(4, 16, 40, 4, 16, 40));
}

TEST(Pacing, ASlowDeviceRefinesOnlyAfterALongPause) {
    Bench bench{800, Pacing(true)};
    bench.pacing.still_samples = 16;
    bench.run(5, true);
    bench.run(2.5, false);
    EXPECT_THAT(bench.stills, testing::IsEmpty());
    bench.run(60, false);
    EXPECT_THAT(bench.stills, testing::ElementsAre(4, 16));
}

TEST(Pacing, FramesGoOnUntilAllHasStreamedIn) {
    Bench bench{5, Pacing(false)};
    EXPECT_EQ(bench.run(60, false, 10).size(), 11u);
}

}  // namespace
}  // namespace oriel::editor
