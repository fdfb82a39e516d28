#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace oriel::test {
namespace {

/// A camera that cuts from a dim wall to one that is 16 times as bright, between frames 5 and 6 of 12.
class ACut : public Program {
protected:
    ACut() {
        folder.write("path.json", R"({"keys": [
            {"time": 0, "eye": [0, 0, 2], "target": [0, 0, 0]}, {"time": 0.65, "eye": [0, 0, 2], "target": [0, 0, 0]},
            {"time": 0.7, "eye": [9, 0, 2], "target": [9, 0, 0]}, {"time": 1.5, "eye": [9, 0, 2], "target": [9, 0, 0]}]})");
        write_scene("");
    }

    void write_scene(const std::string& more_entities) const {
        folder.write("walls.json",
                     R"({"settings": {"antialiasing": {"samples": 2}}, "entities": [)" + more_entities + R"(
            {"shape": {"size": [4, 4, 1]}, "material": {"base_color": [0.05, 0.05, 0.05], "unlit": true}},
            {"shape": {"size": [4, 4, 1]}, "material": {"base_color": [0.8, 0.8, 0.8], "unlit": true}, "position": [9, 0, 0]}]})");
    }

    void draw(const std::string& flags) {
        ASSERT_EQ(run_on_device("render walls.json --size 8x8 --camera-path path.json --fps 8 " + flags), 0) << errors;
    }

    double metered_at(double seconds) {
        draw("--set exposure.auto=true -o still.png --stats - --time " + std::to_string(seconds));
        return nlohmann::json::parse(out).at("exposure");
    }

    /// A Gaussian of half a second, which is 4 frames, over the logarithms of the exposures of single stills.
    static double smoothed(int frame, double dim, double bright) {
        double sum = 0;
        double total_weight = 0;
        for (int other = 0; other < 12; ++other) {
            const double weight = std::exp(-(other - frame) * (other - frame) / 32.0);
            sum += weight * std::log(other < 6 ? dim : bright);
            total_weight += weight;
        }
        return std::exp(sum / total_weight);
    }
};

TEST_F(ACut, ASequenceDiffersFromSingleStillsOnlyByItsSmoothExposure) {
    const double dim = metered_at(0.625);
    const double bright = metered_at(0.75);
    EXPECT_NEAR(std::log2(dim / bright), 4, 0.1);

    draw("--set exposure.auto=true -o '##.png' -o 'linear##.npy' --depth 'depth##.npy' --ids 'ids##.npy'");
    for (const int frame : {0, 5, 6}) {
        draw("--set exposure.auto=false -o still.png -o linear.npy --depth depth.npy --ids ids.npy --time " +
             std::to_string(frame / 8.0) + " --set exposure.scale=" + std::to_string(smoothed(frame, dim, bright)));
        const std::string number = "0" + std::to_string(frame);
        EXPECT_EQ(read_text(folder / (number + ".png")), read_text(folder / "still.png")) << frame;
        EXPECT_THAT(read_npy<float>("linear" + number + ".npy", "(8, 8, 4)"),
                    testing::Pointwise(testing::FloatEq(), read_npy<float>("linear.npy", "(8, 8, 4)")));
        for (const std::string name : {"depth", "ids"}) {
            EXPECT_EQ(read_text(folder / (name + number + ".npy")), read_text(folder / (name + ".npy")))
                << name << frame;
        }
    }
}

TEST_F(ACut, AnExposureThatAVolumeMetersIsSmoothedButOneThatItSetsIsNot) {
    draw("--set exposure.auto=true -o 'metered##.png'");
    write_scene(R"({"post_volume": {"size": [40, 40, 40], "exposure": {"auto": true}}},)");
    draw("--set exposure.auto=false -o 'volume##.png'");
    EXPECT_EQ(read_text(folder / "volume05.png"), read_text(folder / "metered05.png"));

    write_scene(R"({"post_volume": {"size": [6, 6, 6], "exposure": {"scale": 4}}},)");
    draw("--set exposure.auto=false -o 'fixed##.png'");
    draw("--set exposure.auto=false -o still.png --time 0.625");
    EXPECT_EQ(read_text(folder / "fixed05.png"), read_text(folder / "still.png"));
}

}  // namespace
}  // namespace oriel::test
