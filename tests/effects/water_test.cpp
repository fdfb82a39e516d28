#include <numbers>

#include "effects/fixtures.h"

namespace oriel::test {
namespace {

using std::numbers::pi;

constexpr double ior = 1.333;
constexpr std::array attenuation_color = {0.25, 0.5, 0.8};  // after 2 metres

const std::string still_sea = R"({"name": "water", "water": {"wind_speed": 0, "color": [0, 0, 0], "distortion": 0,
    "attenuation_color": [0.25, 0.5, 0.8], "attenuation_distance": 2}})";
const std::string white_bed = R"({"name": "bed", "position": [0, -3.05, 0],
    "shape": {"type": "box", "size": [200, 0.1, 200]}, "material": {"base_color": [1, 1, 1], "unlit": true}})";
const std::string shore = R"({"position": [1, 2, 1], "look_at": [0, 0, 0], "light": {"type": "directional"}},
    {"position": [0, -2, 0], "shape": {"type": "box", "size": [9, 1, 9]}},
    {"shape": {"type": "box", "size": [1, 3, 1]}, "material": {"base_color": [0.8, 0.1, 0.1]}})";
const std::string rough_sea = R"({"name": "water", "water": {"wind_speed": 7, "wavelength": 4}})";

double left_after(double metres, int channel) {
    return std::pow(attenuation_color.at(channel), metres / 2);
}

/// By Fresnel's sine and tangent laws, for an angle in the air.
double reflectance(double radians) {
    if (radians == 0) return std::pow((ior - 1) / (ior + 1), 2);
    const double inside = std::asin(std::sin(radians) / ior);
    return (std::pow(std::sin(radians - inside) / std::sin(radians + inside), 2) +
            std::pow(std::tan(radians - inside) / std::tan(radians + inside), 2)) /
           2;
}

/// It looks at the origin, this far from straight down, or with a `side` of -1, from straight up.
Camera at_angle(double radians, double side = 1) {
    return looking({0, side * 2 * std::cos(radians), 2 * std::sin(radians)}, {0, 0, 0});
}

TEST(Water, DeepWaterMirrorsTheSkyByFresnelsLaw) {
    const Scene scene = under_even_sky("1", still_sea);
    for (const double degrees : {0, 30, 53, 70, 80, 88}) {
        const double expected = reflectance(degrees * pi / 180);
        EXPECT_NEAR(seen_along(scene, at_angle(degrees * pi / 180))[1], expected, 0.005 * expected) << degrees;
    }
}

TEST(Water, TheBedFadesByBeerLambertAlongTheRefractedRay) {
    const Scene scene = under_even_sky("0", still_sea + "," + white_bed);
    for (const double radians : {0.0, 0.6, 1.2}) {
        const double path = 3 / std::cos(std::asin(std::sin(radians) / ior));
        const Rgba seen = seen_along(scene, at_angle(radians));
        for (int channel = 0; channel < 3; ++channel) {
            const double expected = (1 - reflectance(radians)) * left_after(path, channel);
            EXPECT_NEAR(seen.at(channel), expected, 0.005 * expected) << radians;
        }
    }
}

TEST(Water, DeepWaterScattersItsColourBack) {
    const Scene scene = under_even_sky("1", still_sea);
    scene.find("water").set("water.color", "0.1,0.2,0.3");
    const Rgba seen = seen_along(scene, at_angle(0));
    for (int channel = 0; channel < 3; ++channel) {
        EXPECT_NEAR(seen.at(channel), reflectance(0) + (1 - reflectance(0)) * 0.1 * (channel + 1), 0.003);
    }
}

TEST(Water, UnderWaterEachRayFadesByItsOwnPath) {
    const Scene scene = under_even_sky("0", still_sea + "," + white_bed);
    const Pictures pictures = draw({scene, looking({0, -1, 0}, {0, -3, -1}), {33, 33}});
    for (const std::size_t y : {0, 16, 32}) {
        const double off_axis = (16.0 - double(y)) / 16.5 * std::tan(pi / 8);
        const double path = pictures.depth[y * 33 + 16] * std::hypot(1, off_axis);
        for (int channel = 0; channel < 3; ++channel) {
            EXPECT_NEAR(linear_at(pictures, 16, y).at(channel), left_after(path, channel), 0.002) << y;
        }
    }
}

TEST(Water, FromBelowTheSkyShowsOnlyInSnellsWindow) {
    const Scene scene = under_even_sky("1", still_sea);
    const double critical = std::asin(1 / ior);
    for (const double radians : {0.0, 0.5, critical - 0.03}) {
        const double expected = (1 - reflectance(std::asin(std::sin(radians) * ior))) * left_after(2, 2);
        EXPECT_NEAR(seen_along(scene, at_angle(radians, -1))[2], expected, 0.01) << radians;
    }
    EXPECT_EQ(seen_along(scene, at_angle(critical + 0.03, -1))[2], 0);
}

TEST(Water, AHalfSubmergedCameraHasAWavyWaterlineAndIsUntouchedAboveIt) {
    const Scene scene = under_even_sky("1", shore + "," + rough_sea);
    const View view{scene, looking({0, 0, 4}, {0, 0, 0}), {96, 96}};
    const Pictures wet = draw(view);
    const Pictures dry = draw(view, with("water.enabled", "false"));
    std::vector<std::size_t> waterline;
    for (std::size_t x = 0; x < 96; ++x) {
        std::size_t y = 0;
        while (y < 96 && linear_at(wet, x, y) == linear_at(dry, x, y)) ++y;
        waterline.push_back(y);
        for (; y < 96; ++y) EXPECT_NE(linear_at(wet, x, y), linear_at(dry, x, y)) << x << ", " << y;
    }
    EXPECT_GT(std::ranges::min(waterline), 8u);
    EXPECT_LT(std::ranges::max(waterline), 88u);
    EXPECT_GT(std::ranges::max(waterline), std::ranges::min(waterline) + 2);
    const Pictures unlabelled = draw(view, with("labels.water", "false"));
    EXPECT_NE(wet.ids, dry.ids);
    EXPECT_EQ(unlabelled.depth, dry.depth);
    EXPECT_EQ(unlabelled.ids, dry.ids);
}

TEST(Water, AStillLakeMirrorsWhatStandsBehindIt) {
    const Scene scene = under_even_sky("0", still_sea + R"(, {"position": [0, 3, -20],
        "shape": {"type": "box", "size": [4, 2, 0.1]}, "material": {"base_color": [1, 0, 0], "unlit": true}})");
    // The board's image lies from 2 to 4 metres below the surface.
    const auto toward = [&](double height) {
        Camera camera = looking({0, 1, 0}, {0, height, -20});
        camera.vertical_fov_radians = 1.2;
        return linear_at(draw({scene, camera, {33, 199}}), 16, 99)[0];
    };
    EXPECT_NEAR(toward(-3), reflectance(std::atan(20.0 / 4)), 0.01);
    EXPECT_EQ(toward(-1.5), 0);
    EXPECT_EQ(toward(-4.5), 0);
}

TEST(Water, APaneInTheSameWaterAsTheEyeFadesByItsOwnDistance) {
    const Scene scene =
        under_even_sky("0", still_sea + R"(, {"position": [0, -3, -3], "rotation": [0.7071068, 0, 0, 0.7071068],
        "shape": {"type": "plane"}, "material": {"base_color": [1, 1, 1], "opacity": 0.5, "blending": "alpha", "unlit": true}})");
    const Rgba seen = seen_along(scene, looking({0, -3, 0}, {0, -3, -3}));
    for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(seen.at(channel), 0.5 * left_after(3, channel), 0.002);
}

TEST(Water, FogVeilsTheSkyThatItMirrorsOrRefracts) {
    const Scene scene = under_even_sky("1", still_sea);
    Settings black_fog = with("fog.density", "0.05").set("fog.falloff", 10).set("fog.color", "0,0,0");
    const double above = seen_along(scene, looking({0, 1e-3, 0}, {0, 1, 1e-3}), black_fog)[2];
    EXPECT_NEAR(above, std::exp(-0.5), 0.01);
    EXPECT_NEAR(seen_along(scene, at_angle(1e-3, -1), black_fog)[2] / seen_along(scene, at_angle(1e-3, -1))[2], above,
                0.01);
    EXPECT_LT(seen_along(scene, at_angle(1e-3), black_fog.set("ssr.enabled", false))[2], above * reflectance(0));
}

TEST(Water, ALakeEndsAtItsOutlineAndIsClearOverNoBackground) {
    const Scene scene = under_even_sky("1", still_sea);
    scene.find("water").set("water.size", "6,2").set("water.shape", "ellipse").set("water.depth", 2);
    scene.find("water").set_rotation({0, std::sqrt(0.5), 0, std::sqrt(0.5)});
    const Pictures pictures =
        draw({scene, parallel({0, 5, 0}, {0, 0, 0}, 8), {128, 128}}, with("environment.background", "false"));
    double covered = 0;
    for (std::size_t pixel = 3; pixel < pictures.linear.size(); pixel += 4) covered += pictures.linear[pixel] > 0;
    EXPECT_NEAR(covered / (16 * 16), pi * 3 * 1, 0.1);
    EXPECT_NEAR(linear_at(pictures, 64, 24)[3], 1 - (1 - reflectance(0)) * left_after(2, 2), 0.002);
    EXPECT_EQ(linear_at(pictures, 24, 64)[3], 0);
}

TEST(Water, APaneIsTintedOnlyIfItLiesUnderTheSurface) {
    const Scene scene = under_even_sky("0", still_sea + "," + white_bed + R"(, {"name": "pane",
        "shape": {"type": "plane", "size": [9, 1, 9]},
        "material": {"base_color": [1, 1, 1], "opacity": 0.5, "blending": "alpha", "unlit": true}})");
    const double through = (1 - reflectance(0)) * left_after(3, 0);
    scene.find("pane").set_position({0, 1, 0});
    EXPECT_NEAR(seen_along(scene, at_angle(0))[0], 0.5 + 0.5 * through, 0.003);
    scene.find("pane").set_position({0, -2.99, 0});
    EXPECT_NEAR(seen_along(scene, at_angle(0))[0], through, 0.003);
}

TEST(Water, WavesFollowTheClockAndNothingElse) {
    Scene scene = under_even_sky("1", shore + "," + rough_sea);
    const View view{scene, looking({3, 2, 5}, {0, 0, 0}), {64, 64}};
    const Pictures first = draw(view);
    scene.set_time(0.5);
    EXPECT_GT(difference(first.linear, draw(view).linear).mean, 0.003);
    scene.set_time(0);
    EXPECT_TRUE(same_pictures(first, draw(view)));
}

TEST(Water, LooksTheSameFarFromTheOrigin) {
    const Scene scene = under_even_sky("1", rough_sea);
    const Pictures near = draw({scene, looking({3, 2, 5}, {0, 0, 0}), {64, 64}});
    scene.find("water").set_position({1e8, 0, -1e8});
    const Pictures far = draw({scene, looking({1e8 + 3, 2, -1e8 + 5}, {1e8, 0, -1e8}), {64, 64}});
    EXPECT_LT(difference(near.linear, far.linear).mean, 1e-4);
}

TEST(Water, ABatchEqualsItsViewsAlone) {
    const std::string pond = R"({"position": [0, 0.5, 0], "water": {"size": [3, 2]}})";
    expect_batch_to_equal_singles(mixed_views(under_even_sky("1", shore + "," + rough_sea),
                                              under_even_sky("1", shore + "," + still_sea + "," + pond)));
}

TEST(Water, SurvivesSavingAndIsFramedWhenAlone) {
    const ScratchFolder folder;
    const Scene scene = under_even_sky("1", R"({"position": [500, 3, 0], "water": {"size": [30, 20], "seed": 4}})");
    scene.save(folder / "lake.json");
    const Pictures pictures = draw(scene);
    EXPECT_TRUE(same_pictures(pictures, draw(load(folder / "lake.json"))));
    EXPECT_LT(linear_at(pictures, 32, 32)[0], 0.5);
    EXPECT_NEAR(linear_at(pictures, 0, 0)[0], 1, 0.01);
}

}  // namespace
}  // namespace oriel::test
