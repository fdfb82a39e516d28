// Fog against Beer-Lambert, and its light against integrals along each ray.
#include <gmock/gmock.h>

#include "support/outdoors.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

using std::numbers::pi;

class Fog : public testing::Test {
protected:
    Fog() { fog = {.color = vec3(1), .anisotropy = 0}; }

    /// A wall that faces +Z.
    void wall(double z, const MaterialData& material) {
        stage.place(box, stage.add(material), placed({0, 0, z - 0.005}, {1e3, 1e3, 0.01}));
    }

    void volume(uint entity, const FogVolume& own, const dmat4& transform) {
        stage.apply(command::SetComponent{
            {}, entity, ComponentProxy::of<FogVolume>(std::make_shared<FogVolume>(own)), transform});
    }

    /// `truth` takes the two ends of a pixel's ray.
    template <class Function>
    Errors compare(const ViewProxy& view, Function truth) {
        const ViewPictures pictures = stage.draw(view, {Output::linear, Output::depth});
        Errors errors;
        for (size_t pixel = 0; pixel < pictures.depth.size(); ++pixel) {
            const double ahead = pictures.depth[pixel] > 0 ? pictures.depth[pixel] : 1e4;
            errors.add(color_of(pictures, pixel) -
                       dvec3(truth(point_of(view, pixel, 0), point_of(view, pixel, ahead))));
        }
        return errors;
    }

    /// Of `value`, which takes a point and the way to it.
    template <class Function>
    static double integral(const dvec3& from, const dvec3& to, Function value) {
        constexpr int steps = 400;
        const double way = glm::distance(from, to);
        double sum = 0;
        for (int step = 0; step < steps; ++step) {
            const double share = (step + 0.5) / steps;
            sum += value(glm::mix(from, to, share * share), way * share * share) * 2 * share * way / steps;
        }
        return sum;
    }

    Outdoors stage;
    FogSettings& fog = stage.settings.fog;
    const MeshId box = stage.add(make_box());
    const ViewProxy ahead = looking({0, 0, 0}, {0, 0, -1}, {64, 48});
};

TEST_F(Fog, UniformFogFollowsBeerLambert) {
    stage.apply(command::SetWorld{{}, even_sky(0.5f)});
    wall(-20, unlit({1, 0, 0.2f, 1}));
    Dice dice(1);
    for (int trial = 0; trial < 8; ++trial) {
        fog.density = float(std::exp(dice.between(-6, 0)));
        fog.color = dice.point(0.5) + 0.5;
        fog.distance = trial % 2 == 0 ? 0 : float(dice.between(1, 60));
        const Lens lens = trial % 4 == 3 ? Lens{.orthographic = true, .height = 5, .near = 0, .far = 200} : Lens{};
        const auto truth = [&](const dvec3& from, const dvec3& to) {
            return glm::mix(dvec3(fog.color) * 0.5, dvec3(1, 0, 0.2), std::exp(-fog.density * glm::distance(from, to)));
        };
        const dvec3 eye = dice.point(10);
        EXPECT_LT(compare(looking(eye, eye + dvec3(dice.between(-0.5, 0.5), 0, -1), {64, 48}, {}, lens), truth).worst,
                  0.003)
            << trial;
    }
}

TEST_F(Fog, HeightFogThinsUpward) {
    wall(-60, unlit());
    fog.density = 0.04f;
    fog.height = -2;
    fog.falloff = 6;
    const auto truth = [&](const dvec3& from, const dvec3& to) {
        return std::exp(-integral(
            from, to, [](const dvec3& at, double) { return 0.04 * std::min(std::exp((-2 - at.y) / 6), 1.0); }));
    };
    for (const float distance : {0.0f, 10.0f}) {
        fog.distance = distance;
        for (const double y : {-8.0, -2.0, 15.0}) {
            EXPECT_LT(compare(looking({0, y, 0}, {0, y, -1}, {33, 129}), truth).worst, 0.01) << y << ", " << distance;
        }
    }
}

TEST_F(Fog, VolumesStopLightAlongTheirChordsAndGlow) {
    wall(-30, unlit({1, 0, 0, 1}));
    const dmat4 transform = placed({0.5, 0, -10}, {2, 1, 1.5}, 0.6, {1, 1, 0});
    const dmat4 inverse = glm::inverse(transform);
    for (const FogShape shape : {FogShape::box, FogShape::ellipsoid}) {
        volume(0, {.shape = shape, .size = vec3(3), .density = 0.3f, .emission = {0, 2, 0}, .softness = 0}, transform);
        const auto density = [&](const dvec3& at, double) {
            const dvec3 local = glm::abs(dvec3(inverse * dvec4(at, 1)));
            return (shape == FogShape::box ? std::max({local.x, local.y, local.z}) : glm::length(local)) < 1.5 ? 0.3
                                                                                                               : 0;
        };
        const Errors errors =
            compare(looking({0, 0, 0}, {0, 0, -1}, {128, 96}), [&](const dvec3& from, const dvec3& to) {
                return glm::mix(dvec3(0, 2, 0), dvec3(1, 0, 0), std::exp(-integral(from, to, density)));
            });
        EXPECT_LT(errors.mean(), 0.02);
    }
    fog.enabled = false;
    EXPECT_EQ(stage.see({0, 0, 0}, {0, 0, -1}), dvec3(1, 0, 0));
    EXPECT_FALSE(stage.ran("fog"));
}

TEST_F(Fog, TheSunLightsItExceptInAShadow) {
    // A roof over x > 0, which the camera does not see.
    stage.place(box, stage.matte, placed({50, 12, -8}, {100, 0.1, 6}));
    wall(-16, unlit({0, 0, 0, 1}));
    const dvec3 to_sun = glm::normalize(dvec3(0, 1, 0.01));
    stage.set_sun(to_sun, 10);
    fog.density = 0.05f;
    fog.anisotropy = 0.4f;
    const auto truth = [&](const dvec3& from, const dvec3& to) {
        const double phase = 0.84 / (4 * pi * std::pow(1.16 - 0.8 * glm::dot(glm::normalize(to - from), to_sun), 1.5));
        return integral(from, to, [&](const dvec3& at, double way) {
            const bool shaded = at.x > 0 && std::abs((at + to_sun * (12 - at.y)).z + 8) < 3;
            return shaded ? 0 : 10 * phase * 0.05 * std::exp(-0.05 * way);
        });
    };
    const ViewProxy view = looking({0, 0, 0}, {0, 0, -1}, {128, 96});
    EXPECT_LT(compare(view, truth).mean(), 0.01);
    stage.settings.shadows.enabled = false;
    EXPECT_GT(compare(view, truth).mean(), 0.05);
}

TEST_F(Fog, LampsLightItThroughTheGrid) {
    wall(-12, unlit({0, 0, 0, 1}));
    stage.settings.shadows.enabled = false;
    fog.density = 0.1f;
    fog.distance = 12;
    Dice dice(3);
    std::vector<dvec3> lamps;
    for (uint id = 0; id < 12; ++id) {
        stage.light(id, {.intensity = 2, .range = 3}, placed(lamps.emplace_back(dice.point(3) + dvec3(0, 0, -8))));
    }
    double mean = 0;
    const Errors errors = compare(looking({0, 0, 0}, {0, 0, -1}, {160, 120}), [&](const dvec3& from, const dvec3& to) {
        const double light = integral(from, to, [&](const dvec3& at, double way) {
            double lux = 0;
            for (const dvec3& lamp : lamps) {
                const double squared = std::max(glm::dot(at - lamp, at - lamp), 0.01);
                lux += 2 * std::max(1 - squared * squared / 81, 0.0) / squared;
            }
            return lux / (4 * pi) * 0.1 * std::exp(-0.1 * way);
        });
        mean += light / (160 * 120);
        return light;
    });
    EXPECT_TRUE(stage.ran("lights.cull"));
    EXPECT_LT(errors.mean(), 0.1 * mean);
}

TEST_F(Fog, AVolumeBehindAWallDoesNotShowHoweverLongTheSlices) {
    wall(-7, unlit({0, 0, 0, 1}));
    fog.distance = 15000;
    volume(0, {.size = vec3(3), .density = 2, .emission = vec3(1)}, placed({0, 0, -10}));
    EXPECT_LT(compare(ahead, [](const dvec3&, const dvec3&) { return 0.0; }).worst, 1e-4);
}

TEST_F(Fog, AGlassPaneIsFoggedAtItsOwnDepth) {
    stage.apply(command::SetWorld{{}, even_sky(0.5f)});
    wall(-20, unlit({1, 0, 0, 1}));
    MaterialData pane = unlit({0, 1, 0, 0.4f});
    pane.blending = Blending::alpha;
    wall(-5, pane);
    fog.density = 0.08f;
    const Errors errors = compare(ahead, [](const dvec3&, const dvec3& to) {
        const double stretch = glm::length(to) / -to.z;
        const dvec3 behind = glm::mix(dvec3(0.5), dvec3(1, 0, 0), std::exp(-0.08 * 15 * stretch));
        return glm::mix(dvec3(0.5), glm::mix(behind, dvec3(0, 1, 0), 0.4), std::exp(-0.08 * 5 * stretch));
    });
    EXPECT_LT(errors.worst, 0.003);
}

TEST_F(Fog, PatchesKeepTheMeanDensityAndDriftWithTheWind) {
    wall(-10, unlit());
    fog = {.density = 0.05f, .patchiness = 1, .patch_size = 4, .wind = {3, 0}, .distance = 20};
    const Lens lens{.orthographic = true, .height = 100, .near = 0, .far = 20};
    const ViewPictures now = stage.draw(looking({0, 0, 0}, {0, 0, -1}, {128, 128}, {}, lens), {Output::linear});
    Errors depths;
    for (size_t pixel = 0; pixel < now.linear.size() / 4; ++pixel) depths.add(std::log(color_of(now, pixel).r));
    EXPECT_NEAR(depths.mean(), 0.5, 0.04);
    EXPECT_GT(depths.worst, 0.8);

    stage.apply(command::SetTime{{}, 7});
    EXPECT_LT(
        color_errors(now, stage.draw(looking({21, 0, 0}, {21, 0, -1}, {128, 128}, {}, lens), {Output::linear})).worst,
        1e-3);
}

TEST_F(Fog, TooManyVolumesAreRefused) {
    for (uint entity = 0; entity < 513; ++entity) volume(entity, {}, placed({0, 0, -5}));
    EXPECT_THAT(refusal_of([&] { stage.draw(ahead, {Output::linear}); }), testing::HasSubstr("513 fog volumes"));
}

}  // namespace
}  // namespace oriel::test
