// Cascades that keep their pages between frames, against stills, which draw theirs afresh.
#include <gmock/gmock.h>

#include "asset/material_graph/material_graph.h"
#include "render/scene/changed_boxes_data.h"
#include "support/scatter_batches.h"
#include "support/shade.h"

namespace oriel::test {
namespace {

constexpr uvec2 picture_size{96, 64};

/// A floor under a sun. It has a scatter, so real-time frames keep its cascades.
struct Grove : DarkStage {
    explicit Grove(const dvec3& origin = dvec3(0), const RendererOptions& options = {})
        : DarkStage(options), origin(origin) {
        defers = true;
        settings.shadows.distance = 30;
        settings.shadows.resolution = 4096;
        place(add(make_plane(vec2(400))), matte, placed(origin));
        turn_sun(0);
        apply(command::AddScatterModel{{}, poles});
        apply(command::AddScatter{{}, {}, batch_of(origin, {standing(vec3(0))}, 4), {{}}});
    }

    void turn_sun(double radians) {
        light(0, {.type = LightType::directional, .intensity = 3, .angle_radians = 0},
              shining({std::cos(radians), 1, std::sin(radians)}, dvec3(0)));
    }

    /// The number of pixels in which the next frame differs from a still by more than one texel of a map can explain.
    std::size_t errors_in_frame(const dvec3& eye, const dvec3& target) {
        const ViewProxy view = looking(origin + eye, origin + target, picture_size);
        frame = draw(view, {Output::linear}, false).linear;
        EXPECT_THAT(report.passes, testing::Contains(testing::Field(&PassTiming::name, "shadow.pages")));
        still = draw(view, {Output::linear}).linear;
        const float tolerance = std::ranges::max(still) / 8;
        std::size_t count = 0;
        for (std::size_t red = 0; red < frame.size(); red += 4) count += std::abs(frame[red] - still[red]) > tolerance;
        return count;
    }

    const dvec3 origin;
    const MeshId box = add(make_box());
    ScatterModel poles{.parts = {{box, matte, placed({0, 2, 0}, {0.5, 4, 0.5}), {0, 1e3}}}, .shrinking = vec2(1e3)};
    std::vector<float> frame;
    std::vector<float> still;
};

void wander_while_things_change(Grove& grove, uint seed) {
    Dice dice(seed);
    const auto somewhere = [&] { return placed(grove.origin + dice.point(5) * dvec3(1, 0.2, 1) + dvec3(0, 2, 0)); };
    const MaterialId masked = grove.add(MaterialData{.metallic = 0, .alpha_masked = true});
    grove.place(grove.box, masked, placed(grove.origin + dvec3(1, 2, 2), dvec3(2)));
    InstanceId mover = grove.place(grove.box, grove.matte, somewhere());
    const auto batch = batch_of(grove.origin, {standing({-3, 0, 1}), standing({3, 0, -2})}, 4);
    const auto alpha = [&](float value) {
        const MaterialData changed{.base_color = {1, 1, 1, value}, .metallic = 0, .alpha_masked = true};
        grove.apply(command::UpdateMaterial{masked, std::make_shared<MaterialData>(changed)});
    };
    dvec3 eye(0, 6, 9);
    const std::function<void()> changes[] = {
        [] {},
        [&] { grove.move(mover, somewhere()); },
        [&] { grove.apply(command::AddScatter{{}, ScatterId(1), batch, {{}}}); },
        [&] { grove.apply(command::SetInstanceStates{{{mover, {.casts_shadows = false}}}}); },
        [&] { grove.apply(command::SetInstanceStates{{{mover, {}}}}); },
        [&] { grove.apply(command::RemoveScatter{ScatterId(1)}); },
        [&] { grove.apply(command::RemoveInstances{{mover}}); },
        [&] { mover = grove.place(grove.box, grove.matte, somewhere()); },
        [&] { alpha(0); },
        [&] { alpha(1); },
        [&] { grove.turn_sun(0.3); },
        [&] { eye = -eye + dvec3(0, 14, 0); },
        [&] { eye += dvec3(-6, -2, -2); },
    };
    for (std::size_t step = 0; step < std::size(changes); ++step) {
        changes[step]();
        eye += dice.point(0.6);
        EXPECT_EQ(grove.errors_in_frame(eye, dice.point(1)), 0) << "step " << step;
    }
}

TEST(KeptCascades, FollowTheCameraAndEveryKindOfChange) {
    Grove near;
    wander_while_things_change(near, 1);
    Grove far({6378137.1, 0, -2e6}, {.paranoid = true});
    wander_while_things_change(far, 2);
}

TEST(KeptCascades, FollowMoreChangesThanTheirLogHolds) {
    Grove grove;
    const InstanceId roof = grove.place(grove.box, grove.matte, placed({2, 2, 2}, dvec3(2)));
    grove.errors_in_frame({0, 6, 9}, dvec3(0));
    grove.move(roof, placed({-2, 2, 2}, dvec3(2)));
    grove.draw(pixel_view({1, 1}));
    std::vector<InstanceProxy> elsewhere(changed_box_capacity / 2);
    for (InstanceProxy& each : elsewhere) each = grove.proxy(grove.box, grove.matte, placed({5000, 0, 0}));
    grove.apply(command::AddInstances{{}, elsewhere});
    EXPECT_EQ(grove.errors_in_frame({0, 6, 9}, dvec3(0)), 0);
}

TEST(KeptCascades, FollowPlantsThatShrinkAndChangeTheirModelsAsTheCameraLeaves) {
    Grove grove;
    grove.poles.parts = {{grove.box, grove.matte, placed({0, 2, 0}, {0.5, 4, 0.5}), {0, 9}},
                         {grove.box, grove.matte, placed({0, 1, 0}, {3, 2, 3}), {9, 16}}};
    grove.poles.shrinking = {12, 16};
    grove.apply(command::AddScatterModel{ScatterModelId(1), grove.poles});
    grove.apply(
        command::AddScatter{{}, ScatterId(1), batch_of(dvec3(0), {standing({2, 0, 0})}, 4), {ScatterModelId(1)}});
    grove.apply(command::RemoveScatter{});
    for (int away = 6; away < 18; ++away) EXPECT_EQ(grove.errors_in_frame({0, 4, away}, dvec3(0)), 0) << away;
}

TEST(KeptCascades, FollowAGraphThatMovesVerticesWithTheClock) {
    Grove grove;
    const auto graph = std::make_shared<const MaterialGraphData>(parse_material_graph(
        R"({"max_offset": 4, "nodes": {"along": {"type": "combine", "x": 0, "y": 0, "z": "time"}},
            "outputs": {"offset": "along"}})",
        "test"));
    grove.place(grove.box, grove.add(instance_of(graph)), placed({3, 2, -2}));
    for (int second = 0; second < 4; ++second) {
        grove.apply(command::SetTime{{}, double(second)});
        EXPECT_EQ(grove.errors_in_frame({0, 6, 9}, dvec3(0)), 0) << second;
    }
}

TEST(KeptCascades, LagBehindTheWindByNoMoreThanTheAllowedError) {
    Grove grove;
    grove.poles.lean = {0, 0.3f};
    grove.poles.gust_hertz = 1;
    grove.apply(command::AddScatterModel{{}, grove.poles});
    // The camera sees only the floor, where the tip's shadow falls.
    const dvec3 tip(-4, 0, 0.6);
    const dvec3 eye = tip + dvec3(0, 4, 0.1);
    const auto middle_row = [](const std::vector<float>& picture) {
        dvec2 moments(0);
        for (uint pixel = 0; pixel < picture.size() / 4; ++pixel)
            moments += dvec2(1, pixel / picture_size.x) * double(picture[0] - picture[std::size_t{4} * pixel]);
        return moments.y / moments.x;
    };
    const auto largest_lag = [&](float error_texels) {
        grove.settings.lod.error_pixels = error_texels;
        double lag = 0;
        for (int step = 0; step < 12; ++step) {
            grove.apply(command::SetTime{{}, step * 0.004});
            grove.errors_in_frame(eye, tip);
            lag = std::max(lag, std::abs(middle_row(grove.frame) - middle_row(grove.still)));
        }
        return lag;
    };
    EXPECT_LT(largest_lag(0), 0.01);
    // A texel is about two pixels here. That there is any lag shows that pages are kept at all.
    EXPECT_THAT(largest_lag(2), testing::AllOf(testing::Gt(0.1), testing::Lt(4)));
}

}  // namespace
}  // namespace oriel::test
