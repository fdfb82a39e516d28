// The atmosphere against brute force.
#include <gtest/gtest.h>

#include "support/outdoors.h"
#include "support/sky_reference.h"

namespace oriel::test {
namespace {

using std::numbers::pi;

class Sky : public testing::Test {
protected:
    Sky() {
        stage.settings.atmosphere.enabled = true;
        stage.settings.shadows.enabled = false;
    }

    /// `value` takes the reference of a channel, and a point of the world in its space.
    template <class Function>
    dvec3 truth(const dvec3& to_sun, double y, Function value) const {
        dvec3 result;
        for (int channel = 0; channel < 3; ++channel) {
            SkyReference reference(stage.settings.atmosphere, channel, to_sun);
            result[channel] = value(reference, dvec3(0, SkyReference::ground + y / 1000, 0));
        }
        return result;
    }

    Outdoors stage;
};

TEST_F(Sky, RadianceMatchesPathTracing) {
    struct Case {
        double sun_elevation;
        double y;
        float haze;
        dvec3 direction;
    };
    Errors errors;
    for (const auto& [elevation, y, haze, direction] : {Case{60, 100, 1, bearing(85, 180)},
                                                        {60, 100, 1, bearing(3, 90)},
                                                        {25, 100, 8, bearing(30, 10)},
                                                        {25, 100, 8, bearing(20, 180)},
                                                        {25, 8100, 1, bearing(10, 60)},
                                                        {4, 100, 1, bearing(8, 5)},
                                                        {4, 100, 1, bearing(60, 120)}}) {
        stage.settings.atmosphere.haze = haze;
        stage.set_sun(bearing(elevation), 1e5f);
        const dvec3 expected = truth(bearing(elevation), y, [&](SkyReference& sky, const dvec3& eye) {
            return 1e5 * sky.radiance(eye, direction, 4000);
        });
        const double error = relative_error(stage.see({0, y, 0}, direction), expected);
        EXPECT_LT(error, 0.12) << "the sun at " << elevation << ", looking up by " << direction.y;
        errors.add(error);
    }
    EXPECT_LT(errors.mean(), 0.06);
}

TEST_F(Sky, DiscHasTheSunsLightTimesTheTransmittance) {
    Dice dice(1);
    for (int trial = 0; trial < 6; ++trial) {
        const dvec3 to_sun = bearing(std::exp(dice.between(0.7, 4.4)), dice.between(0, 360));
        const double y = std::pow(dice.whole(1, 90), 2);
        stage.settings.atmosphere.haze = float(dice.between(0, 5));
        stage.set_sun(to_sun);
        const ViewProxy view =
            looking({0, y, 0}, dvec3(0, y, 0) + to_sun, {64, 64}, {}, {.vertical_fov_radians = 0.012});
        const ViewPictures pictures = stage.draw(view, {Output::linear});
        dvec3 lux(0);
        for (size_t pixel = 0; pixel < size_t{64} * 64; ++pixel)
            lux += color_of(pictures, pixel) * std::pow(0.012 / 64, 2);
        const dvec3 expected = truth(to_sun, y, [](SkyReference& sky, const dvec3& eye) { return sky.sunlight(eye); });
        EXPECT_LT(relative_error(lux, expected), 0.03) << to_sun.y << " at " << y;
    }
}

TEST_F(Sky, SurfacesGetTheSkyThatIsSeenAndTheDimmedSun) {
    stage.settings.atmosphere.aerial_perspective = stage.settings.atmosphere.sun_size = 0;
    stage.place(stage.add(make_plane(vec2(10))), stage.matte);
    const WorldId empty = stage.add_world();
    // The second sun follows the first at once, so a capture that lagged would show.
    for (const double elevation : {50.0, 6.0}) {
        const dvec3 to_sun = bearing(elevation, 40);
        for (const WorldId world : {WorldId{}, empty}) stage.set_sun(to_sun, 1, world);
        const dvec3 lit = stage.see({0, 1, 0}, bearing(-89));

        // The sky, through a wide lens that looks up and four that look around.
        dvec3 lux = truth(to_sun, 0, [&](SkyReference& sky, const dvec3& at) { return sky.sunlight(at) * to_sun.y; });
        for (const dvec3& axis : {dvec3(1e-6, 1, 0), {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
            const ViewProxy view =
                looking({0, 1, 0}, axis + dvec3(0, 1, 0), {24, 24}, empty, {.vertical_fov_radians = pi / 2});
            const ViewPictures pictures = stage.draw(view, {Output::linear});
            for (size_t pixel = 0; pixel < size_t{24} * 24; ++pixel) {
                const dvec3 ray = point_of(view, pixel, 1) - view.eye;
                lux += color_of(pictures, pixel) * std::max(ray.y, 0.0) / std::pow(glm::length(ray), 4) / 144.0;
            }
        }
        EXPECT_LT(relative_error(lit, lux / pi), 0.04) << elevation;
    }
}

TEST_F(Sky, AerialPerspectiveMatchesPathTracingAndSparesTheSky) {
    const dvec3 to_sun = bearing(35, 70);
    stage.set_sun(to_sun);
    const MeshId box = stage.add(make_box());
    stage.place(box, stage.add(unlit({0, 0, 0, 1})), placed({7500, 100, 0}, dvec3(1000)));
    stage.place(box, stage.add(unlit()), placed({7500, 100, 2000}, dvec3(1000)));
    const dvec3 black = stage.see({0, 100, 0}, {1, 0, 0});
    const dvec3 white = stage.see({0, 100, 2000}, {1, 0, 0});
    const auto through = [](SkyReference& sky, const dvec3& eye) { return sky.transmittance(eye, {1, 0, 0}, 7); };
    const auto added = [](SkyReference& sky, const dvec3& eye) { return sky.radiance(eye, {1, 0, 0}, 4000, 7); };
    EXPECT_LT(relative_error(white - black, truth(to_sun, 100, through)), 0.005);
    EXPECT_LT(relative_error(black, truth(to_sun, 100, added)), 0.1);

    const dvec3 sky = stage.see({0, 100, 0}, bearing(20));
    stage.settings.atmosphere.aerial_perspective = 0;
    EXPECT_EQ(stage.see({0, 100, 0}, bearing(20)), sky);
    EXPECT_EQ(stage.see({0, 100, 0}, {1, 0, 0}), dvec3(0));
}

TEST_F(Sky, AirInAShadowAddsOnlyTheLightOfTheSky) {
    stage.set_sun(bearing(20));
    const MeshId box = stage.add(make_box());
    const MaterialId black = stage.add(unlit({0, 0, 0, 1}));
    // A pixel's haze is interpolated between a few rays. Under a wide lens, the next ray down would cross the shadow
    // that even the low wall casts below the eye. So would the last sample of this ray, with coarse shadow texels.
    stage.settings.shadows.resolution = 8192;
    const ViewProxy view = looking({0, 100, 0}, {1, 100, 0}, {129, 129}, {}, {.vertical_fov_radians = 0.002});
    const auto haze = [&] { return color_of(stage.draw(view, {Output::linear}), 129 * 129 / 2); };
    const InstanceId low = stage.place(box, black, placed({7500, 0, 0}, {1000, 210, 2e4}));
    const dvec3 sunlit = haze();
    stage.settings.shadows.enabled = true;
    EXPECT_LT(relative_error(haze(), sunlit), 1e-3);
    stage.apply(command::RemoveInstances{{low}});
    stage.place(box, black, placed({7500, 0, 0}, {1000, 8000, 2e4}));
    EXPECT_LT(haze().r, 0.4 * sunlit.r);
    EXPECT_GT(haze().r, 0);
}

TEST_F(Sky, LightsAProbeAsItDoesTheOpen) {
    stage.set_sun(bearing(-2));
    stage.settings.probes.resolution = 16;
    stage.place(stage.add(make_plane(vec2(1))), stage.matte);
    const dvec3 open = stage.see({0, 1, 0}, bearing(-89));
    stage.apply(command::SetProbe{{}, ProbeId(0), {.size = vec3(100)}, placed({0, 2, 0})});
    EXPECT_LT(relative_error(stage.see({0, 1, 0}, bearing(-89)), open), 0.1);
    stage.settings.atmosphere.enabled = false;
    EXPECT_EQ(stage.see({0, 1, 0}, bearing(-89)), dvec3(0));
}

TEST_F(Sky, IsFiniteAtEveryLimit) {
    stage.place(stage.add(make_sphere(1, 16)), stage.matte);
    Dice dice(2);
    const auto either = [&](float high) { return dice.whole(0, 1) == 0 ? 0 : high; };
    for (int trial = 0; trial < 10; ++trial) {
        stage.settings.atmosphere = {true,
                                     either(10),
                                     either(100),
                                     either(0.95f),
                                     either(10),
                                     vec3(either(1)),
                                     either(1e15f) - either(1e5f),
                                     either(20),
                                     either(1000)};
        stage.set_sun(trial < 2 ? dvec3(0, 2 * trial - 1, 0) : dice.point(1), trial % 2 == 0 ? 1e12f : 1e-6f);
        const ViewPictures pictures = stage.draw(looking(dice.point(3) + 4.0, dvec3(0), {16, 16}), {Output::linear});
        EXPECT_TRUE(std::ranges::all_of(pictures.linear, [](float value) {
            return std::isfinite(value) && value >= 0;
        })) << trial;
    }
}

TEST_F(Sky, IsCapturedOnlyWhenItChanges) {
    stage.set_sun(bearing(30));
    stage.see({0, 2, 0}, bearing(10));
    EXPECT_TRUE(stage.ran("sky.capture"));
    stage.see({500, 2, 0}, bearing(40));
    EXPECT_FALSE(stage.ran("sky.capture"));
    stage.set_sun(bearing(31));
    stage.see({0, 2, 0}, bearing(10));
    EXPECT_TRUE(stage.ran("sky.capture"));
    EXPECT_FALSE(stage.ran("sky.depths"));

    stage.settings.atmosphere.enabled = false;
    EXPECT_EQ(stage.see({0, 2, 0}, bearing(10)), dvec3(0));
    for (const char* pass : {"sky", "clouds", "fog", "media"}) EXPECT_FALSE(stage.ran(pass)) << pass;
}

TEST_F(Sky, WithoutASunTheEnvironmentStays) {
    stage.apply(command::SetWorld{{}, even_sky(2)});
    EXPECT_LT(relative_error(stage.see({0, 2, 0}, bearing(10)), dvec3(2)), 1e-3);
}

}  // namespace
}  // namespace oriel::test
