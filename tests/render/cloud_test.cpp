// Clouds, and the air as a whole in every kind of view.
#include <gtest/gtest.h>

#include "support/outdoors.h"

namespace oriel::test {
namespace {

class Clouds : public testing::Test {
protected:
    Clouds() {
        clouds = {.enabled = true, .steps = 32};
        stage.settings.shadows.enabled = false;
    }

    /// Straight up or down, over `metres` each way.
    static ViewProxy plumb(const dvec3& eye, bool up, double metres) {
        const dvec3 back(0, up ? -1 : 1, 0);
        return {.size = {96, 96},
                .eye = eye,
                .world_from_view = {{1, 0, 0}, glm::cross(back, dvec3(1, 0, 0)), back},
                .lens = {.orthographic = true, .height = metres, .near = 0, .far = 1e4}};
    }

    /// Of each pixel, by how much a white ceiling differs from a black one.
    std::vector<double> transmittance(const ViewProxy& view, double ceiling = 5000) {
        std::array<ViewPictures, 2> pictures;
        for (const int shade : {0, 1}) {
            const InstanceId id = stage.place(box, stage.add(unlit({vec3(float(shade)), 1})),
                                              placed({view.eye.x, ceiling + 1, view.eye.z}, {1e5, 2, 1e5}));
            pictures.at(shade) = stage.draw(view, {Output::linear});
            stage.apply(command::RemoveInstances{{id}});
        }
        std::vector<double> result(size_t{view.size.x} * view.size.y);
        for (size_t i = 0; i < result.size(); ++i) result[i] = (color_of(pictures[1], i) - color_of(pictures[0], i)).g;
        return result;
    }

    static double share_below(const std::vector<double>& values, double limit) {
        return double(std::ranges::count_if(values, [&](double value) { return value < limit; })) /
               double(values.size());
    }

    Outdoors stage;
    CloudSettings& clouds = stage.settings.clouds;
    const MeshId box = stage.add(make_box());
};

TEST_F(Clouds, CoverAboutTheShareThatIsAskedFor) {
    for (const float coverage : {0.05f, 0.15f, 0.4f, 0.7f, 1.0f}) {
        clouds.coverage = coverage;
        EXPECT_NEAR(share_below(transmittance(plumb({0, 0, 0}, true, 48000)), 0.5), coverage, 0.05);
    }
}

TEST_F(Clouds, FollowBeerLambertAndLieWithinTheirLayer) {
    const ViewProxy view = plumb({0, 0, 0}, true, 500);
    clouds.coverage = 1;
    clouds.density = 0.0005f;
    clouds.steps = 128;
    const std::vector<double> thin = transmittance(view);
    clouds.density *= 2;
    const std::vector<double> thick = transmittance(view);
    Errors errors;
    for (size_t pixel = 0; pixel < thin.size(); ++pixel) errors.add(thick[pixel] - thin[pixel] * thin[pixel]);
    EXPECT_LT(errors.mean(), 0.01);
    EXPECT_EQ(share_below(thin, 0.9), 1);
    EXPECT_EQ(share_below(thin, std::exp(-0.0005 * clouds.thickness)), 0);
    EXPECT_EQ(share_below(transmittance(view, clouds.height - 1), 0.999), 0);
    EXPECT_EQ(share_below(transmittance(plumb({0, clouds.height + clouds.thickness, 0}, true, 500)), 0.999), 0);
}

TEST_F(Clouds, DriftWithTheWindEvenFarFromTheOrigin) {
    clouds.wind = {30, -20};
    const dvec3 far(6378137.123, 0, 0);
    const std::vector<double> before = transmittance(plumb(far, true, 9000));
    stage.apply(command::SetTime{{}, 100});
    const auto change = [&](const dvec3& eye) {
        const std::vector<double> after = transmittance(plumb(eye, true, 9000));
        Errors errors;
        for (size_t pixel = 0; pixel < after.size(); ++pixel) errors.add(after[pixel] - before[pixel]);
        return errors.mean();
    };
    EXPECT_LT(change(far + dvec3(3000, 0, -2000)), 1e-3);
    EXPECT_GT(change(far), 0.2);
}

TEST_F(Clouds, ShadeTheGroundWhereTheyHideTheSun) {
    const dvec3 to_sun = bearing(50, 30);
    stage.set_sun(to_sun);
    stage.place(box, stage.matte, placed({0, -1, 0}, {1e5, 2, 1e5}));
    const ViewProxy down = plumb({0, 10, 0}, false, 16000);
    clouds.shadows = 0;
    const ViewPictures open = stage.draw(down, {Output::linear});
    clouds.shadows = 1;
    const ViewPictures shaded = stage.draw(down, {Output::linear});
    Dice dice(1);
    int agreed = 0;
    int dark = 0;
    constexpr int trials = 40;
    for (int trial = 0; trial < trials; ++trial) {
        const auto pixel = size_t(dice.whole(0, 96 * 96 - 1));
        const bool is_dark = shaded.linear[pixel * 4] < 0.5 * open.linear[pixel * 4];
        ViewProxy toward = looking(point_of(down, pixel, 9), point_of(down, pixel, 9) + to_sun, {1, 1});
        toward.lens.vertical_fov_radians = 1e-4;
        agreed += is_dark == (transmittance(toward)[0] < 0.1);
        dark += is_dark;
    }
    EXPECT_GT(agreed, trials * 0.8);
    EXPECT_GT(dark, trials / 5);
    EXPECT_LT(dark, trials * 4 / 5);
}

TEST_F(Clouds, ShadeThemselves) {
    clouds.coverage = 1;
    stage.set_sun(bearing(60));
    const auto mean = [&](const ViewProxy& view) {
        const ViewPictures pictures = stage.draw(view, {Output::linear});
        Errors sum;
        for (size_t pixel = 0; pixel < pictures.linear.size() / 4; ++pixel) sum.add(color_of(pictures, pixel));
        return sum.mean();
    };
    const double top = mean(plumb({0, 4000, 0}, false, 9000));
    // As a thick cloud does, the sunny side returns most of what a white floor would, and no more.
    const double white = bearing(60).y / std::numbers::pi;
    EXPECT_GT(top, 0.5 * white);
    EXPECT_LT(top, white);
    EXPECT_LT(mean(plumb({0, 0, 0}, true, 9000)), 0.6 * top);
}

TEST_F(Clouds, AnOvercastSkyLightsAsGreyAsItLooks) {
    stage.settings.atmosphere.enabled = true;
    stage.set_sun(bearing(60));
    stage.place(box, stage.matte, placed({0, -1, 0}, {10, 2, 10}));
    clouds.coverage = 1;
    clouds.density = 0.1f;  // so that none of the sun's own light arrives
    const dvec3 floor = stage.see({0, 1, 0}, bearing(-89));
    dvec3 sky(0);
    for (int ray = 0; ray < 96; ++ray) {
        sky += stage.see({0, 1, 0}, bearing(glm::degrees(std::asin(std::sqrt((ray + 0.5) / 96))), ray * 137.5)) / 96.0;
    }
    EXPECT_LT(relative_error(floor, sky), 0.2);
    EXPECT_LT(floor.b / floor.r, 1.5);
}

/// Two worlds with all that the air can hold, and views of every kind.
std::vector<ViewProxy> fill_air(Outdoors& stage) {
    stage.settings.atmosphere.enabled = true;
    stage.settings.clouds = {.enabled = true, .steps = 16};
    stage.settings.fog = {.density = 0.01f, .falloff = 20, .patchiness = 0.5f};
    const WorldId other = stage.add_world();
    for (const WorldId world : {WorldId{}, other}) {
        stage.set_sun(bearing(world == other ? 10 : 50), 3, world);
        stage.place(stage.add(make_box()), stage.matte, placed({0, 0, 0}, {3, 1, 3}), world);
    }
    const auto volume = std::make_shared<FogVolume>(FogVolume{.size = vec3(4)});
    stage.apply(command::SetComponent{other, 0, ComponentProxy::of<FogVolume>(volume)});
    std::vector<ViewProxy> views = {
        looking({5, 2, 5}, {0, 1, 0}, {61, 47}), looking({5, 2, -5}, {0, 1, 0}, {61, 47}, other),
        looking({900, 2000, 0}, {0, 1900, 0}, {17, 90}), looking({5, 2, 5}, {0, 3, 0}, {1, 1}, other),
        looking({5, 2, 5}, {0, 3, 0}, {40, 40}, {}, {.orthographic = true, .height = 8, .near = 0, .far = 50})};
    views[1].edges = dvec4(-0.2, 0.7, -0.4, 0.3);
    return views;
}

TEST(Air, ViewsInABatchEqualThemAloneWhateverCameBefore) {
    Outdoors stage;
    const std::vector<ViewProxy> views = fill_air(stage);
    const RenderedFrame batch = stage.draw_all(views, every_output);
    for (size_t index = views.size(); index-- > 0;) {
        EXPECT_TRUE(same_pictures(stage.draw(views[index], every_output), batch.views[index])) << index;
    }

    Outdoors paranoid({.paranoid = true});
    const RenderedFrame again = paranoid.draw_all(fill_air(paranoid), every_output);
    for (size_t index = 0; index < views.size(); ++index) {
        EXPECT_TRUE(same_pictures(again.views[index], batch.views[index])) << index;
    }
}

TEST(Air, LeavesATransparentBackgroundEmpty) {
    Outdoors stage;
    const ViewProxy view = fill_air(stage)[0];
    stage.settings.environment.background = false;
    const ViewPictures pictures = stage.draw(view, every_output);
    ASSERT_GT(std::ranges::count(pictures.ids, 0u), 1000);
    for (size_t pixel = 0; pixel < pictures.ids.size(); ++pixel) {
        ASSERT_EQ(pictures.ids[pixel] == 0,
                  color_of(pictures, pixel) == dvec3(0) && pictures.linear[pixel * 4 + 3] == 0);
    }
}

}  // namespace
}  // namespace oriel::test
