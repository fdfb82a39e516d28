// Exposure, tone curves and the averaging of a still's samples.
#include <gmock/gmock.h>

#include "support/stage.h"

namespace oriel::test {
namespace {

using testing::ElementsAre;

double srgb_byte(double linear) {
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

class Develop : public testing::Test {
protected:
    Develop() { stage.settings.environment.background = false; }

    /// A card that gives off `radiance`, over the first row of pixels from `left` to `right`.
    void add_card(vec3 radiance, double left, double right) {
        Material material = unlit({0, 0, 0, 1});
        material.emissive = radiance;
        stage.place(box, stage.add(material), placed({(left + right) / 2, -0.5, 0}, {right - left, 3, 1}));
    }

    ViewPictures draw(uint width) { return stage.draw(pixel_view({width, 1}), {.display = true, .linear = true}); }

    /// Each pair is scene light and the display light that it must give.
    void expect_curve(ToneOperator tone_operator, const std::vector<std::pair<vec3, vec3>>& points) {
        for (size_t i = 0; i < points.size(); ++i) add_card(points[i].first, double(i), double(i + 1));
        stage.settings.tonemap.tone_operator = tone_operator;
        const ViewPictures pictures = draw(uint(points.size()));
        for (size_t i = 0; i < points.size() * 3; ++i) {
            EXPECT_NEAR(pictures.display[i / 3 * 4 + i % 3], srgb_byte(points[i / 3].second[int(i % 3)]), 0.75) << i;
        }
    }

    Stage stage;
    MeshId box = stage.add(make_box());
};

TEST_F(Develop, LinearOnlyClips) {
    expect_curve(ToneOperator::linear, {{{0, 0.002f, 0.18f}, {0, 0.002f, 0.18f}}, {{0.5f, 1, 7}, {0.5f, 1, 1}}});
}

TEST_F(Develop, PbrNeutralShowsBaseColoursAndWhitensHighlights) {
    // At a peak of 2, the specification compresses to 1 - 0.24^2 / 1.48 and whitens by 1 - 1 / 1.15584.
    expect_curve(ToneOperator::pbr_neutral, {{vec3(0.7f, 0.3f, 0.1f) + 0.04f, {0.7f, 0.3f, 0.1f}},
                                             {vec3(0.04f), vec3(0.01f)},
                                             {{2, 1, 0}, {0.96108f, 0.54533f, 0.12958f}}});
}

TEST_F(Develop, AcesFollowsThePublishedFit) {
    const auto fit = [](dvec3 color) {
        const dvec3 x =
            color / 0.6 * dmat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
        const dvec3 y = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081);
        const dmat3 rows(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
        return std::pair{vec3(color), vec3(glm::clamp(y * rows, 0.0, 1.0))};
    };
    expect_curve(ToneOperator::aces, {fit(dvec3(0.18)), fit({1, 0.2, 0.05}), fit({0.1, 0.5, 4}), fit(dvec3(0))});
}

TEST_F(Develop, AgxSpansItsStopsAroundMiddleGrey) {
    expect_curve(ToneOperator::agx, {{vec3(0.18f / 1024), vec3(0)},
                                     {vec3(0.18f), vec3(std::pow(0.5f, 2.2f))},
                                     {vec3(0.18f * std::exp2(6.5f)), vec3(1)},
                                     {{6e4f, 0, 0}, vec3(1)}});
}

TEST_F(Develop, EveryCurveRisesWithLight) {
    constexpr uint steps = 48;
    for (uint i = 0; i < steps; ++i) add_card(vec3(std::exp2(float(i) / 2 - 12)), i, i + 1);
    for (const ToneOperator curve : {ToneOperator::pbr_neutral, ToneOperator::aces, ToneOperator::agx}) {
        stage.settings.tonemap.tone_operator = curve;
        const std::vector<std::uint8_t> display = draw(steps).display;
        for (uint i = 1; i < steps; ++i) EXPECT_GE(display[i * 4 + 1], display[i * 4 - 3]) << i;
        EXPECT_LE(display[1], 1);
        EXPECT_EQ(display[steps * 4 - 3], 255);
    }
}

TEST_F(Develop, ExposureChangesTheDisplayButNotTheLinearPicture) {
    add_card(vec3(1e6f), 0, 1);
    stage.settings.tonemap.tone_operator = ToneOperator::linear;
    stage.settings.exposure.scale = 0.25e-6f;
    const ViewPictures pictures = draw(1);
    EXPECT_NEAR(pictures.display[0], srgb_byte(0.25), 0.75);
    EXPECT_NEAR(pictures.linear[0] / 1e6, 1, 1e-3);
}

TEST_F(Develop, APartlyCoveredPixelIsPremultipliedInLinearAndStraightOnDisplay) {
    add_card({0.5f, 0.25f, 1}, 0, 1.25);
    stage.settings.tonemap.tone_operator = ToneOperator::linear;
    stage.settings.antialiasing.samples = 16;
    const ViewPictures pictures = draw(3);
    EXPECT_THAT(pictures.linear, ElementsAre(0.5f, 0.25f, 1, 1, 0.125f, 0.0625f, 0.25f, 0.25f, 0, 0, 0, 0));
    EXPECT_THAT(pictures.display, ElementsAre(188, 137, 255, 255, 188, 137, 255, 64, 0, 0, 0, 0));
}

TEST_F(Develop, ABlindingEdgeStaysAntialiased) {
    add_card(vec3(1000), 0, 0.25);
    add_card(vec3(0), 0.25, 1);
    stage.settings.antialiasing.samples = 16;
    const ViewPictures pictures = draw(1);
    EXPECT_NEAR(pictures.display[0], srgb_byte(0.25), 0.75);
    EXPECT_NEAR(pictures.linear[0], 250, 0.01);
}

}  // namespace
}  // namespace oriel::test
