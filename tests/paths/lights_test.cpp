// Each kind of light and its shadow, against closed forms.
#include <random>

#include "paths/shadow_scenes.h"

namespace oriel::test {
namespace {

const Light overhead_sun{.type = LightType::directional};

/// From a point that faces up to a level rectangle at `height` above it, between two corners.
double form_factor(const dvec2& low, const dvec2& high, double height) {
    const auto to_corner = [&](double x, double z) {
        const dvec2 slant(std::hypot(x, height), std::hypot(z, height));
        return (x / slant.x * std::atan(z / slant.x) + z / slant.y * std::atan(x / slant.y)) / (2 * pi);
    };
    return to_corner(high.x, high.y) - to_corner(low.x, high.y) - to_corner(high.x, low.y) + to_corner(low.x, low.y);
}

TEST(Lights, ARectangleAndAnEmissiveMeshGiveTheirFormFactor) {
    const auto lux = [](double x) { return 3 * pi * form_factor({-1 - x, -0.25}, {1 - x, 0.25}, 0.8); };
    Scene scene = in_the_dark();
    add_white_floor(scene);
    Entity lamp = add_light(scene, {0, 0.8, 0}, {.type = LightType::rectangle, .intensity = 3, .size = {2, 0.5f}});
    expect_lux(scene, {2, 64}, raw_paths(1024), lux, 0.01 * lux(0));

    lamp.destroy();
    MaterialDescription glowing = matte(0);
    glowing.emissive = {3, 3, 3};
    scene.create()
        .set_mesh(Mesh::plane(2, 0.5), Material::create(glowing))
        .set_position({0, 0.8, 0})
        .set_rotation({1, 0, 0, 0});
    expect_lux(scene, {2, 64}, raw_paths(1024), lux, 0.02 * lux(0));
}

TEST(Lights, ARectangleIsCountedOnceBehindSolidGlassAndIsNotBlockedByTheCeilingThatItLiesIn) {
    Scene scene = in_the_dark();
    add_white_floor(scene);
    add_light(scene, {0, 2, 0}, {.type = LightType::rectangle, .intensity = 4, .size = {2, 2}});
    add_box(scene, {0, 2.5, 0}, {9, 1, 9}, matte(0));
    const auto lux = [](double x) { return pi * form_factor({-1 - x, -1}, {1 - x, 1}, 2); };
    expect_lux(scene, {1, 8}, raw_paths(256), lux, 0.02 * lux(0));
    add_box(scene, {0, 1.8, 0}, {9, 0.02, 9},
            {.base_color = {1, 1, 1}, .roughness = 0, .lobes = {.ior = 1.01f, .transmission = 1, .thickness = 1}});
    expect_lux(scene, {1, 8}, raw_paths(256), lux, 0.03 * lux(0));
}

TEST(Lights, ASphereLightsWhatLiesWithinItAsItDoesItsOwnSurface) {
    Scene scene = in_the_dark();
    add_white_floor(scene);
    add_light(scene, {0, 0.5, 0}, {.intensity = 4, .radius = 2});
    expect_lux(scene, {}, raw_paths(4), [](double x) { return 0.5 / std::hypot(x, 0.5); }, 0.01);
}

TEST(Lights, ASunOfItsTrueSizeHasOneHighlightInAMirror) {
    Scene scene = in_the_dark();
    scene.create().set_mesh(Mesh::plane(9, 9),
                            Material::create({.base_color = {1, 1, 1}, .metallic = 1, .roughness = 0}));
    add_light(scene, {}, {.type = LightType::directional, .angle_radians = 0.0093f});
    // The picture's mean radiance times its solid angle is the sun's illuminance.
    const View view{scene, Camera{.vertical_fov_radians = 0.1}.look_at({0, 2, 0}, {}), {64, 64}};
    EXPECT_NEAR(mean_of(trace(view, {})).g * 0.1 * 0.1, 1, 0.05);
}

TEST(Lights, ThePenumbraOfASunOrASphereIsItsDiscAsTheEdgeCutsIt) {
    Scene scene = in_the_dark();
    add_white_floor(scene);
    add_half_roof(scene);
    Entity light = add_light(scene, {0, 50, 0}, {.type = LightType::directional, .angle_radians = 0.1f});
    expect_lux(scene, {0.15}, raw_paths(256), [](double x) { return share_of_disc(x / (2 * std::tan(0.05))); }, 0.02);
    light.set_light(Light{.intensity = 50 * 50, .radius = 3});
    expect_lux(scene, {0.15}, raw_paths(256), [](double x) { return share_of_disc(x / (3.0 * 2 / 48)); }, 0.02);
}

TEST(Lights, ShadowsAreSwitchedOffForAllForALightOrForAnEntity) {
    Scene scene = in_the_dark();
    add_white_floor(scene);
    Entity roof = add_half_roof(scene);
    Entity sun = add_light(scene, {}, overhead_sun);
    const auto everywhere = [](double) { return 1; };
    expect_lux(scene, {}, raw_paths(4), [](double x) { return x > 0; }, 1e-3);
    expect_lux(scene, {}, raw_paths(4).set("shadows.enabled", false), everywhere, 1e-3);
    roof.set_casts_shadows(false);
    expect_lux(scene, {}, raw_paths(4), everywhere, 1e-3);
    roof.set_casts_shadows(true);
    sun.set_light(Light{.type = LightType::directional, .casts_shadows = false});
    expect_lux(scene, {}, raw_paths(4), everywhere, 1e-3);
}

TEST(Lights, GlassCastsATintedShadowAndABlendedSurfaceAPartialOne) {
    Scene scene = in_the_dark();
    add_white_floor(scene);
    add_light(scene, {}, overhead_sun);
    Entity roof = add_half_roof(
        scene, {.base_color = {0.9f, 0.5f, 0.1f}, .roughness = 0, .lobes = {.specular = 0, .transmission = 1}});
    const auto shadow = [&] { return trace(FloorStrip().view_of(scene), raw_paths(4)).front() * pi; };
    EXPECT_THAT(shadow(), IsNearColor(dvec3(0.9, 0.5, 0.1), 0.005));
    MaterialDescription veil = matte(0);
    veil.base_color.a = 0.25f;
    veil.blending = Blending::alpha;
    roof.set_material(Material::create(veil));
    EXPECT_THAT(shadow(), IsNearColor(dvec3(0.75), 0.005));
}

TEST(Lights, TheSunOfAnEnvironmentImageCastsAShadow) {
    const Scene scene = under_a_pictured_sun();
    const double lux = 100 * pi * std::pow(std::sin(pi / 64), 2);
    const auto truth = [&](double x) { return lux * share_of_disc(x / (2 * std::tan(pi / 64))); };
    expect_lux(scene, {0.15}, raw_paths(256), truth, 0.03 * lux);
}

TEST(Lights, TenThousandLampsConvergeToTheirSumAndEachHasItsShadow) {
    Scene scene = in_the_dark();
    add_white_floor(scene);
    add_half_roof(scene);
    std::mt19937 random(4);  // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<float> share;
    std::vector<dvec4> lamps;
    for (int index = 0; index < 10'000; ++index) {
        const dvec4 lamp = lamps.emplace_back(
            dvec4{20 * share(random) - 10, 1 + 3 * share(random), 20 * share(random) - 10, share(random)});
        add_light(scene, {lamp.x, lamp.y, lamp.z}, {.intensity = float(lamp.w)});
    }
    const FloorStrip strip{1, 64};
    const auto error_with = [&](int samples) {
        const std::vector<dvec3> colors = trace(strip.view_of(scene), raw_paths(samples));
        double error = 0;
        for (std::size_t pixel = 0; pixel < colors.size(); ++pixel) {
            const double x = strip.x_of(pixel);
            double lux = 0;
            for (const dvec4& lamp : lamps) {
                const bool is_blocked = lamp.y > 2 && glm::mix(x, lamp.x, 2 / lamp.y) < 0;
                lux += is_blocked ? 0 : lamp.w * lamp.y / std::pow(glm::distance(dvec3(lamp), dvec3(x, 0, 0)), 3);
            }
            error += std::abs(colors[pixel].g * pi / lux - 1) / double(colors.size());
        }
        return error;
    };
    const double fine = error_with(1024);
    EXPECT_LT(fine, 0.025);
    EXPECT_GT(error_with(16), 5 * fine);
}

TEST(Lights, AModelsLampShinesThroughItsOwnBulbButNotThroughItsWall) {
    const Scene scene = under_a_models_lamp();
    expect_lux(scene, {}, raw_paths(16), [](double x) { return x < 0 ? 0 : 8 / std::pow(4 + x * x, 1.5); }, 0.01);
}

TEST(Lights, TheLampOfTheKhronosSampleLightsTheFloorAroundIt) {
    SKIP_WITHOUT_DATA();
    Scene scene = load(data_folder() / "models/LightsPunctualLamp.glb");
    scene.set_environment({}, 0);
    add_white_floor(scene);
    const auto mean = [&](bool shadows) {
        return mean_of(trace(FloorStrip{3}.view_of(scene), raw_paths(16).set("shadows.enabled", shadows))).r;
    };
    EXPECT_THAT(mean(true) / mean(false), testing::AllOf(testing::Gt(0.5), testing::Lt(0.99)));
}

}  // namespace
}  // namespace oriel::test
