// Exposure, tone curves and the averaging of a still's samples.
#include <gmock/gmock.h>

#include "support/stage.h"

namespace oriel::test {
namespace {

using testing::ElementsAre;

double srgb_byte(double linear) {
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

class ToneMap : public testing::Test {
protected:
    ToneMap() { stage.settings.environment.background = false; }

    /// A card that gives off `radiance`, over the first row of pixels from `left` to `right`.
    void add_card(vec3 radiance, double left, double right) {
        MaterialData material = unlit({0, 0, 0, 1});
        material.emissive = radiance;
        stage.place(box, stage.add(material), placed({(left + right) / 2, -0.5, 0}, {right - left, 3, 1}));
    }

    ViewPictures draw(uint width) { return stage.draw(pixel_view({width, 1}), {Output::display, Output::linear}); }

    /// Each pair is scene light and the display light that it must give.
    void expect_curve(ToneOperator tone_operator, const std::vector<std::pair<vec3, vec3>>& points) {
        for (size_t i = 0; i < points.size(); ++i) add_card(points[i].first, double(i), double(i + 1));
        stage.settings.tonemap.tone_operator = tone_operator;
        const ViewPictures pictures = draw(uint(points.size()));
        for (size_t i = 0; i < points.size() * 3; ++i) {
            EXPECT_NEAR(pictures.display[i / 3 * 4 + i % 3], srgb_byte(points[i / 3].second[int(i % 3)]), 1) << i;
        }
    }

    Stage stage;
    MeshId box = stage.add(make_box());
};

TEST_F(ToneMap, LinearOnlyClips) {
    expect_curve(ToneOperator::linear, {{{0, 0.002f, 0.18f}, {0, 0.002f, 0.18f}}, {{0.5f, 1, 7}, {0.5f, 1, 1}}});
}

TEST_F(ToneMap, PbrNeutralShowsBaseColoursAndWhitensHighlights) {
    // At a peak of 2, the specification compresses to 1 - 0.24^2 / 1.48 and whitens by 1 - 1 / 1.15584.
    expect_curve(ToneOperator::pbr_neutral, {{vec3(0.7f, 0.3f, 0.1f) + 0.04f, {0.7f, 0.3f, 0.1f}},
                                             {vec3(0.04f), vec3(0.01f)},
                                             {{2, 1, 0}, {0.96108f, 0.54533f, 0.12958f}}});
}

TEST_F(ToneMap, AcesFollowsThePublishedFit) {
    const auto fit = [](dvec3 color) {
        const dvec3 x =
            color / 0.6 * dmat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
        const dvec3 y = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081);
        const dmat3 rows(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
        return std::pair{vec3(color), vec3(glm::clamp(y * rows, 0.0, 1.0))};
    };
    expect_curve(ToneOperator::aces, {fit(dvec3(0.18)), fit({1, 0.2, 0.05}), fit({0.1, 0.5, 4}), fit(dvec3(0))});
}

TEST_F(ToneMap, AgxSpansItsStopsAroundMiddleGrey) {
    expect_curve(ToneOperator::agx, {{vec3(0.18f / 1024), vec3(0)},
                                     {vec3(0.18f), vec3(std::pow(0.5f, 2.2f))},
                                     {vec3(0.18f * std::exp2(6.5f)), vec3(1)},
                                     {{6e4f, 0, 0}, vec3(1)}});
}

TEST_F(ToneMap, EveryCurveRisesWithLight) {
    constexpr uint steps = 48;
    for (uint i = 0; i < steps; ++i) add_card(vec3(std::exp2(float(i) / 2 - 12)), i, i + 1);
    for (const ToneOperator curve : {ToneOperator::pbr_neutral, ToneOperator::aces, ToneOperator::agx}) {
        stage.settings.tonemap.tone_operator = curve;
        const std::vector<std::uint8_t> display = draw(steps).display;
        // The dither repeats every four pixels.
        for (uint i = 4; i < steps; ++i) EXPECT_GE(display[i * 4 + 1], display[(i - 4) * 4 + 1]) << i;
        EXPECT_LE(display[1], 1);
        EXPECT_EQ(display[steps * 4 - 3], 255);
    }
}

TEST_F(ToneMap, ExposureChangesTheDisplayButNotTheLinearPicture) {
    add_card(vec3(1e6f), 0, 1);
    stage.settings.tonemap.tone_operator = ToneOperator::linear;
    stage.settings.exposure.scale = 0.25e-6f;
    const ViewPictures pictures = draw(1);
    EXPECT_NEAR(pictures.display[0], srgb_byte(0.25), 0.75);
    EXPECT_NEAR(pictures.linear[0] / 1e6, 1, 1e-3);
}

TEST_F(ToneMap, APartlyCoveredPixelIsPremultipliedInLinearAndStraightOnDisplay) {
    add_card({0.5f, 0.25f, 1}, 0, 1.25);
    stage.settings.tonemap.tone_operator = ToneOperator::linear;
    stage.settings.antialiasing.samples = 16;
    const ViewPictures pictures = draw(3);
    EXPECT_THAT(pictures.linear, ElementsAre(0.5f, 0.25f, 1, 1, 0.125f, 0.0625f, 0.25f, 0.25f, 0, 0, 0, 0));
    EXPECT_THAT(pictures.display, ElementsAre(188, 137, 255, 255, 188, 137, 255, 64, 0, 0, 0, 0));
}

TEST_F(ToneMap, ABlindingEdgeStaysAntialiased) {
    add_card(vec3(1000), 0, 0.25);
    add_card(vec3(0), 0.25, 1);
    stage.settings.antialiasing.samples = 16;
    const ViewPictures pictures = draw(1);
    EXPECT_NEAR(pictures.display[0], srgb_byte(0.25), 1);
    EXPECT_NEAR(pictures.linear[0], 250, 0.01);
}

TEST_F(ToneMap, DitherKeepsTheFractionsOfALevelAndLeavesWholeLevelsFlat) {
    const std::array levels = {120.0, 120.25, 120.5, 120.75};
    for (uint i = 0; i < levels.size(); ++i) {
        MaterialData material = unlit({0, 0, 0, 1});
        material.emissive = vec3(float(std::pow((levels[i] / 255 + 0.055) / 1.055, 2.4) + 0.04));
        stage.place(box, stage.add(material), placed({2, -2.0 - 4 * i, 0}, dvec3(4)));
    }
    const std::vector<std::uint8_t> display =
        stage.draw(pixel_view({4, 16}), {Output::display, Output::linear}).display;
    for (uint i = 0; i < levels.size(); ++i) {
        double sum = 0;
        for (uint pixel = i * 16; pixel < (i + 1) * 16; ++pixel) {
            EXPECT_LT(std::abs(display[pixel * 4] - levels[i]), 1);
            sum += display[pixel * 4];
        }
        EXPECT_NEAR(sum / 16, levels[i], 0.1);
    }
}

/// Lit cards that show their emission alone, each in a black world, on a display with no curve.
class Meter : public testing::Test {
protected:
    Meter() { stage.settings.tonemap.tone_operator = ToneOperator::linear; }

    WorldId black_world() {
        const WorldId world = stage.add_world();
        stage.apply(command::SetWorld{world, {.intensity = 0}});
        return world;
    }

    /// Over the columns from `left` to `right`, of 32.
    void add_card(WorldId world, float radiance, double left, double right, MaterialData material = {}) {
        material.base_color = {0, 0, 0, 1};
        material.emissive = vec3(radiance);
        stage.place(box, stage.add(material), placed({(left + right) / 2, -16, 0}, {right - left, 32, 1}), world);
    }

    /// What scene light is multiplied by, from the card in the first column.
    static double gain_of(const ViewPictures& pictures) {
        return std::pow((pictures.display[0] / 255.0 + 0.055) / 1.055, 2.4) / pictures.linear[0];
    }
    double gain_in(WorldId world) { return gain_of(stage.draw(pixel_view({32, 32}, world), outputs)); }

    static constexpr OutputSet outputs{Output::display, Output::linear};
    Stage stage;
    MeshId box = stage.add(make_box());
};

TEST_F(Meter, EachViewBringsItsOwnHighlightsIntoRange) {
    const std::array<std::pair<float, double>, 4> radiance_and_gain = {
        {{0.03125f, 2.5}, {0.25f, 0.45 / 0.25}, {0.75f, 1}, {32768, 1.25 / 32768}}};
    std::vector<ViewProxy> views;
    for (const auto& [radiance, gain] : radiance_and_gain) {
        views.push_back(pixel_view({32, 32}, black_world()));
        add_card(views.back().world, radiance, 0, 8);
    }
    stage.settings.exposure.scale = 0.5f;
    const RenderedFrame frame = stage.draw_all(views, outputs);
    for (size_t i = 0; i < views.size(); ++i) {
        EXPECT_NEAR(gain_of(frame.views[i]) / radiance_and_gain[i].second, 0.5, 0.02) << i;
        EXPECT_NEAR(frame.views[i].linear[0] / radiance_and_gain[i].first, 1, 1e-5) << i;
    }
}

TEST_F(Meter, CanBeTurnedOff) {
    const WorldId world = black_world();
    add_card(world, 0.25f, 0, 32);
    stage.settings.exposure.automatic = false;
    EXPECT_NEAR(gain_in(world), 1, 0.02);
}

TEST_F(Meter, UnlitColoursShowAsTheyAre) {
    const WorldId world = black_world();
    add_card(world, 0.125f, 0, 32, unlit());
    EXPECT_NEAR(gain_in(world), 1, 0.02);
}

TEST_F(Meter, ABrightSurroundingLimitsTheGain) {
    const WorldId world = black_world();
    add_card(world, 0.0625f, 0, 16);
    add_card(world, 0.5f, 16, 32, unlit());
    EXPECT_NEAR(gain_in(world), 2, 0.05);
}

TEST_F(Meter, ALampDoesNotDarkenWhatIsAroundIt) {
    const WorldId world = black_world();
    add_card(world, 0.25f, 0, 24);
    add_card(world, 6, 24, 32);
    EXPECT_NEAR(gain_in(world), 1, 0.02);
}

}  // namespace
}  // namespace oriel::test
