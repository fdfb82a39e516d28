// Screen-space reflections against mirrored scenes and closed forms.
#include <gmock/gmock.h>

#include "support/pixels.h"

namespace oriel::test {
namespace {

constexpr OutputSet color_and_ids{Output::linear, Output::depth, Output::ids};
const MaterialData mirror{.roughness = 0};

class Ssr : public testing::TestWithParam<SearchResolution> {
protected:
    Ssr() { stage.settings.ssr = {.resolution = GetParam()}; }

    WorldId add_world(float sky) {
        const WorldId world = stage.add_world();
        stage.apply(command::SetWorld{world, even_sky(sky)});
        return world;
    }

    /// Boxes that stand on y = 0, or with `up` -1 hang from it.
    void add_boxes(WorldId world, double up = 1, const dmat4& frame = dmat4(1)) {
        stage.place(box, red, frame * placed({-0.7, 0.4 * up, 0}, dvec3(0.8), 0.5), world);
        stage.place(box, green, frame * placed({0.6, 0.5 * up, -0.5}, {0.7, 1, 0.5}, -0.3), world);
        stage.place(box, blue, frame * placed({1.3, 0.5 * up, 0.3}, {0.06, 1, 0.06}), world);
    }

    /// A floor before a white wall, 1 m high, under a black sky.
    ViewPictures draw_wall(const MaterialData& floor, const ViewProxy& seen = toward_wall) {
        ViewProxy view = seen;
        view.world = add_world(0);
        stage.place(plane, stage.add(floor), dmat4(1), view.world);
        stage.place(box, stage.add(unlit()), placed({0, 0.5, -0.5}, {40, 1, 1}), view.world);
        return stage.draw(view, color_and_ids);
    }

    static inline const ViewProxy toward_wall = looking({0, 1, 4}, {0, -0.1, 0}, {128, 128});
    Stage stage;
    const MeshId box = stage.add(make_box());
    const MeshId plane = stage.add(make_plane(vec2(40)));
    const MaterialId red = stage.add(unlit({1, 0, 0, 1}));
    const MaterialId green = stage.add(unlit({0, 1, 0, 1}));
    const MaterialId blue = stage.add(unlit({0, 0, 1, 1}));
};

INSTANTIATE_TEST_SUITE_P(FullAndHalf, Ssr, testing::Values(SearchResolution::full, SearchResolution::half));

TEST_P(Ssr, AMirrorFloorShowsTheMirroredScene) {
    const WorldId real = add_world(0.25f);
    const WorldId twin = add_world(0.25f);
    stage.place(plane, stage.add(mirror), dmat4(1), real);
    add_boxes(real);
    add_boxes(twin);
    add_boxes(twin, -1);
    const ViewProxy plain = looking({0.3, 1.3, 4}, dvec3(0), {200, 160}, real);
    ViewProxy flat = plain;
    flat.lens = {.orthographic = true, .height = 3, .near = -20, .far = 40};
    ViewProxy off_axis = plain;
    off_axis.edges = dvec4(-0.4, 0.7, -0.55, 0.4);
    for (ViewProxy view : {plain, flat, off_axis}) {
        const ViewPictures ours = stage.draw(view, color_and_ids);
        view.world = twin;
        const ViewPictures truth = stage.draw(view, color_and_ids);
        Errors inside;  // of the pixels that are not on an edge
        Errors all;
        size_t reflected = 0;
        for (size_t pixel = 201; pixel < truth.ids.size() - 201; ++pixel) {
            if (ours.ids[pixel] != ours.ids.back()) continue;
            const dvec3 error = color_of(ours, pixel) - color_of(truth, pixel);
            const auto same = [&](int step) { return truth.ids[pixel + step] == truth.ids[pixel]; };
            if (std::ranges::all_of(std::array{-201, -199, 199, 201}, same)) inside.add(error);
            all.add(error);
            reflected += truth.ids[pixel] != 0;
        }
        std::printf("mirror: error %.3f of the reflected pixels, %.4f away from edges; worst there %.3f\n",
                    all.sum / double(reflected), inside.sum / double(reflected), inside.worst);
        EXPECT_GT(reflected, 2000);
        EXPECT_LT(all.sum / double(reflected), 0.06);
        EXPECT_LT(inside.sum / double(reflected), 0.01);
    }
}

TEST_P(Ssr, AFurnaceStaysWhite) {
    const WorldId world = add_world(1);
    const MeshId ball = stage.add(make_sphere(0.5f, 32));
    stage.place(plane, stage.add(MaterialData{.roughness = 0.2f}), dmat4(1), world);
    for (int index = 0; index < 6; ++index) {
        const MaterialData white{.metallic = float(index % 2), .roughness = float(index) / 10};
        stage.place(ball, stage.add(white), placed({index % 3 - 1, 0.5, index < 3 ? 0 : -1}), world);
    }
    const ViewPictures pictures = stage.draw(looking({1, 1.5, 3}, {0, 0.3, 0}, {96, 96}, world), color_and_ids);
    Errors errors;
    for (size_t pixel = 0; pixel < pictures.ids.size(); ++pixel) errors.add(color_of(pictures, pixel) - 1.0);
    EXPECT_LT(errors.mean(), 0.002);
    EXPECT_LT(errors.worst, 0.006);
}

TEST_P(Ssr, WhatIsMetReplacesEvenAVeryBrightSky) {
    ViewProxy view = toward_wall;
    view.world = add_world(30000);
    stage.place(plane, stage.add(mirror), dmat4(1), view.world);
    stage.place(box, red, placed({0, 0.5, -0.5}, {40, 1, 1}), view.world);
    const dvec3 seen = color_of(stage.draw(view, color_and_ids), 75 * 128 + 64);
    EXPECT_NEAR(seen.r, 1, 0.01);
    EXPECT_NEAR(seen.g, 0, 0.01);
}

/// The share of a white metal floor's GGX lobe that meets the wall of `draw_wall`.
double share_on_wall(const dvec3& point, const dvec3& to_eye, double alpha) {
    const auto lambda = [&](double cosine) {
        return (std::sqrt(1 + alpha * alpha * (1 / cosine / cosine - 1)) - 1) / 2;
    };
    double on_wall = 0;
    double all = 0;
    constexpr int count = 4000;
    for (int index = 0; index < count; ++index) {
        const double slope = alpha * std::sqrt((index + 0.5) / (count - index - 0.5));
        const double angle = 2 * std::numbers::pi * std::numbers::phi * index;
        const dvec3 facet = glm::normalize(dvec3(slope * std::cos(angle), 1, slope * std::sin(angle)));
        const dvec3 ray = glm::reflect(-to_eye, facet);
        if (ray.y <= 0) continue;
        const double weight = glm::dot(to_eye, facet) / facet.y / (1 + lambda(to_eye.y) + lambda(ray.y));
        all += weight;
        if (ray.z < 0 && point.z / -ray.z * ray.y < 1) on_wall += weight;
    }
    return on_wall / all;
}

TEST_P(Ssr, RoughFloorsBlurAsTheirLobesDoWithoutNoise) {
    for (const float roughness : {0.1f, 0.25f, 0.4f}) {
        const ViewPictures pictures = draw_wall({.roughness = roughness});
        Errors errors;
        Errors steps;
        for (size_t pixel = 64 * 128 + 64; pixel < pictures.ids.size(); pixel += 128) {
            const dvec3 point = point_of(toward_wall, pixel, pictures.depth[pixel]);
            const double truth = share_on_wall(point, glm::normalize(toward_wall.eye - point), roughness * roughness);
            errors.add(color_of(pictures, pixel).g - truth);
            steps.add(color_of(pictures, pixel) - color_of(pictures, pixel + 1));
        }
        std::printf("roughness %.2f: mean %.3f, worst %.3f\n", roughness, errors.mean(), errors.worst);
        EXPECT_LT(errors.mean(), 0.04) << roughness;
        EXPECT_LT(steps.mean(), 0.005) << roughness;
    }
    EXPECT_EQ(color_of(draw_wall({.roughness = 0.65f}), 70 * 128 + 64), dvec3(0));
}

TEST_P(Ssr, AClearCoatReflectsOverARoughBase) {
    MaterialData lacquer{.base_color = {0, 0, 0, 1}, .metallic = 0, .roughness = 0};
    const double bare = color_of(draw_wall(lacquer), 80 * 128 + 64).g;
    lacquer.roughness = 1;
    lacquer.lobes.clearcoat = 1;
    EXPECT_GT(bare, 0.04);
    EXPECT_NEAR(color_of(draw_wall(lacquer), 80 * 128 + 64).g, bare, 0.005);
}

TEST_P(Ssr, ItFadesWhereTheReflectedThingLeavesThePicture) {
    ViewProxy view = toward_wall;
    view.edges = dvec4(-0.2, 0.2, -0.25, 0.15);  // the wall's top is out of view
    const ViewPictures pictures = draw_wall(mirror, view);
    Errors steps;
    for (size_t pixel = 50 * 128 + 64; pixel < 127 * 128; pixel += 128) {
        steps.add(color_of(pictures, pixel) - color_of(pictures, pixel + 128));
    }
    EXPECT_NEAR(color_of(pictures, 50 * 128 + 64).g, 1, 0.01);
    EXPECT_EQ(color_of(pictures, 127 * 128 + 64).g, 0);
    EXPECT_LT(steps.worst, 0.3);
}

TEST_P(Ssr, ARayPassesBehindAThinThingAndLeavesNoStreakOfIt) {
    ViewProxy view = toward_wall;
    view.world = add_world(0);
    stage.place(plane, stage.add(mirror), dmat4(1), view.world);
    stage.place(box, green, placed({0, 0.5, -0.5}, {40, 1, 1}), view.world);
    stage.place(box, red, placed({0, 0.62, 2.5}, {40, 0.03, 0.03}), view.world);  // its image is out of view
    const ViewPictures pictures = stage.draw(view, color_and_ids);
    Errors redness;
    for (size_t pixel = 0; pixel < pictures.ids.size(); ++pixel) {
        if (pictures.ids[pixel] == pictures.ids.back()) redness.add(color_of(pictures, pixel).r);
    }
    EXPECT_LT(redness.mean(), 0.002);
    EXPECT_NEAR(color_of(pictures, 85 * 128 + 64).g, 1, 0.01);
}

TEST_P(Ssr, ScaleAndDistanceFromTheOriginChangeNothing) {
    const auto draw = [&](double scale, const dvec3& origin) {
        const WorldId world = add_world(0.25f);
        stage.place(plane, stage.add(MaterialData{.roughness = 0.2f}), placed(origin, dvec3(scale)), world);
        add_boxes(world, 1, placed(origin, dvec3(scale)));
        return stage.draw(looking(origin + dvec3(0.3, 1.3, 4) * scale, origin, {64, 64}, world, {.near = scale / 100}),
                          color_and_ids);
    };
    const ViewPictures plain = draw(1, dvec3(0));
    EXPECT_LT(color_errors(plain, draw(1e-4, dvec3(0))).mean(), 1e-3);
    EXPECT_LT(color_errors(plain, draw(1e5, dvec3(0))).mean(), 1e-3);
    EXPECT_LT(color_errors(plain, draw(1, dvec3(6378137.123))).mean(), 1e-3);
}

TEST_P(Ssr, AViewInABatchEqualsItselfAloneWithPoisonedMemory) {
    Stage paranoid({.paranoid = true});
    for (Stage* each : {&stage, &paranoid}) {
        each->settings.gtao.enabled = each->settings.ssr.enabled = true;
        each->settings.gtao.resolution = each->settings.ssr.resolution = GetParam();
        each->settings.antialiasing.samples = 2;
        add_clutter(*each, 3, 60);
    }
    Dice dice(4);
    std::vector<ViewProxy> views;
    for (const uvec2 size : {uvec2(67, 45), uvec2(1, 1), uvec2(130, 33), uvec2(3, 70), uvec2(64, 64)}) {
        views.push_back(looking(dice.point(3) + dvec3(0, 4, 6), dice.point(1), size));
    }
    const RenderedFrame batch = stage.draw_all(views, every_output);
    for (size_t index = 0; index < views.size(); ++index) {
        EXPECT_TRUE(same_pictures(batch.views[index], paranoid.draw(views[index], every_output))) << index;
    }
}

TEST(ScreenEffects, OnlyALargePictureOfOneSampleIsSearchedAtHalfResolution) {
    Stage stage;
    add_clutter(stage, 3, 4);
    stage.settings.gtao.enabled = true;
    const std::vector<ViewProxy> views = {looking({0, 9, 14}, dvec3(0), {1280, 720}),
                                          looking({0, 9, 14}, dvec3(0), {1279, 720})};
    const RenderedFrame together = stage.draw_all(views, {Output::linear});
    for (size_t index = 0; index < views.size(); ++index) {
        stage.settings.gtao.resolution = index == 0 ? SearchResolution::half : SearchResolution::full;
        EXPECT_TRUE(same_pictures(together.views[index], stage.draw(views[index], {Output::linear}))) << index;
    }
    stage.settings.gtao.resolution = SearchResolution::automatic;
    stage.settings.antialiasing.samples = 2;
    stage.draw(views[0], {Output::linear});
    EXPECT_EQ(std::ranges::count(stage.report.passes, "gtao.spread", &PassTiming::name), 0);
}

TEST(ScreenEffects, TheyHaveNoPassesWhenOff) {
    Stage stage;
    add_clutter(stage, 3, 4);
    const auto has_pass = [&](const char* name) {
        stage.draw(looking({0, 4, 6}, dvec3(0), {16, 16}), {Output::display});
        return std::ranges::count(stage.report.passes, name, &PassTiming::name) != 0;
    };
    for (const char* name : {"gtao", "ssr", "coarsen_depth"}) {
        stage.settings.gtao.enabled = stage.settings.ssr.enabled = true;
        EXPECT_TRUE(has_pass(name)) << name;
        stage.settings.gtao.enabled = stage.settings.ssr.enabled = false;
        EXPECT_FALSE(has_pass(name)) << name;
    }
}

}  // namespace
}  // namespace oriel::test
