// Scattered instances against ordinary ones in the same places.
#include <gmock/gmock.h>

#include "support/scatter_batches.h"
#include "support/shade.h"
#include "support/sheets.h"

namespace oriel::test {
namespace {

class Scattered : public testing::Test {
protected:
    ScatterModel cubes(float distance = 1e3) {
        return {
            .parts = {{box, white, placed({0, 0.5, 0}), {0, distance}}}, .shrinking = vec2(distance), .object_id = 7};
    }

    void scatter(const ScatterModel& genus, std::vector<ScatterInstance> instances, uint id = 0) {
        stage.apply(command::AddScatterModel{ScatterModelId(id), genus});
        stage.apply(
            command::AddScatter{{}, ScatterId(id), batch_of(dvec3(0), std::move(instances), 2), {ScatterModelId(id)}});
    }

    /// Of the picture of an orthographic view from `distance` in front of the origin, in square metres.
    double covered_from(double distance) {
        const ViewProxy view{.size = uvec2(100),
                             .eye = {0, 0, distance},
                             .lens = {.orthographic = true, .height = 4, .near = 0, .far = 1e3}};
        return double(std::ranges::count(stage.draw(view).ids, 7)) * 16 / 1e4;
    }

    Stage stage;
    MeshId box = stage.add(make_box());
    MaterialId white = stage.add(unlit());
};

TEST_F(Scattered, TheyLookAndCastShadowsAsOrdinaryInstancesDoEvenFarFromTheOrigin) {
    const dvec3 origin(6378137.123, 0, -2e6);
    const dmat4 places[] = {placed({0, 0.5, 0}, {0.2, 1, 0.2}), placed({0.1, 1.2, 0}, {-0.9, 0.7, 0.8}, 1, {1, 1, 0})};
    std::vector<ViewPictures> pictures;
    for (const bool scattered : {false, true}) {
        Stage each({.first_queue_capacity = 16});
        const MaterialId paint = each.add(MaterialData{.metallic = 0});
        const MeshId meshes[] = {each.add(make_box()), each.add(make_sphere(0.5f, 32), Detail::all_levels)};
        each.place(each.add(make_plane(vec2(60))), paint, placed(origin));
        each.apply(command::SetLight{.light = {.type = LightType::directional, .intensity = 2},
                                     .world_from_light = shining({1, 2, 1}, dvec3(0))});
        Dice dice(1);
        std::vector<ScatterInstance> instances;
        for (uint i = 0; i < 300; ++i) {
            const glm::quat turn = glm::normalize(glm::quat(1, vec3(dice.point(1) * dvec3(0.2, 3, 0.2))));
            const uint grey = 100 + i % 156;
            const ScatterInstance& instance = instances.emplace_back(
                standing(dice.point(12) * dvec3(1, 0, 1), float(dice.between(0.3, 1.2)), turn, grey * 0x010101));
            for (uint part = 0; !scattered && part < 2; ++part) {
                const dmat4 place =
                    placed(origin + dvec3(instance.position), dvec3(instance.scale)) * dmat4(glm::mat4_cast(turn));
                InstanceProxy proxy = each.proxy(meshes[part], paint, place * places[part]);
                proxy.state.tint = vec3(float(grey * grey) / (255 * 255));
                each.apply(command::AddInstances{{}, {proxy}});
            }
        }
        if (scattered) {
            each.apply(command::AddScatterModel{
                {},
                {.parts = {{meshes[0], paint, places[0], {0, 1e3}}, {meshes[1], paint, places[1], {0, 1e3}}},
                 .shrinking = vec2(1e3),
                 .object_id = 7}});
            each.apply(command::AddScatter{{}, {}, batch_of(origin, instances, 2.2f), {ScatterModelId{}}});
        }
        const ViewProxy view = looking(origin + dvec3(0, 3, 14), origin, {128, 72});
        pictures.push_back(each.draw(view, every_output));
        EXPECT_TRUE(same_pictures(each.draw(view, every_output), pictures.back()));
        each.settings.culling = {.bounds = false, .occlusion = false};
        EXPECT_EQ(each.draw(view).depth, pictures.back().depth);
    }
    size_t differing = 0;
    for (size_t pixel = 0; pixel < pictures[0].ids.size(); ++pixel) {
        differing += largest_difference(rgb_at(pictures[0], pixel), rgb_at(pictures[1], pixel)) < 0.02 ? 0 : 1;
    }
    EXPECT_LT(differing, 30);
    EXPECT_GT(std::ranges::count(pictures[1].ids, 7), 2000);
}

TEST_F(Scattered, AuthoredLevelsTakeTurnsAndTheLastShrinksAway) {
    ScatterModel genus = cubes(20);
    genus.parts.push_back({box, white, placed(dvec3(0), {2, 1, 1}), {20, 100}});
    genus.shrinking = {60, 100};
    scatter(genus, {standing(vec3(0))});
    EXPECT_NEAR(covered_from(19.9), 1, 0.1);
    EXPECT_NEAR(covered_from(20), 2, 0.1);
    EXPECT_NEAR(covered_from(80), 0.5, 0.06);
    EXPECT_EQ(covered_from(100), 0);
}

TEST_F(Scattered, WindLeansThemFromTheirFeetWithinItsStrengthAndMotionFollows) {
    ScatterModel genus = cubes();
    scatter(genus, {standing(vec3(0))});
    genus.lean = {0.5f, 0};
    genus.gust_hertz = 1;
    stage.apply(command::AddScatterModel{{}, genus});
    constexpr size_t side = 200;
    // The middle of the cube in a row of pixels, in metres.
    const auto middle = [&](const ViewPictures& pictures, size_t row) {
        const auto ids = std::span(pictures.ids).subspan(row * side, side);
        return (double(std::ranges::find(ids, 7) - ids.begin()) + double(std::ranges::count(ids, 7)) / 2) / 50 - 2;
    };
    std::vector<double> tops;
    for (int step = 0; step < 12; ++step) {
        stage.apply(command::BeginStep{});
        stage.apply(command::SetTime{{}, step * 0.11});
        const ViewPictures pictures = stage.draw(head_on(side, 4), {Output::ids, Output::motion}, false);
        tops.push_back(middle(pictures, 50));
        EXPECT_NEAR(middle(pictures, 99), 0, 0.02);
        EXPECT_THAT(tops.back(), testing::AllOf(testing::Ge(-0.02), testing::Le(0.52)));
        if (step > 0) {
            EXPECT_NEAR(pictures.motion[(50 * side + 110) * 2] / 50, tops[step] - tops[step - 1], 0.025);
        }
    }
    EXPECT_GT(std::ranges::max(tops) - std::ranges::min(tops), 0.15);
}

TEST_F(Scattered, DispatchesAndMemoryStayFlatAsBatchesAndGeneraComeAndGo) {
    scatter(cubes(), {standing(vec3(0))});
    const ViewProxy view = looking({0, 3, 10}, dvec3(0), {32, 32});
    stage.draw(view, {Output::display}, false);
    stage.draw(view, {Output::display}, false);
    const uint dispatches = stage.report.dispatches;
    std::uint64_t settled = 0;
    Dice dice(3);
    for (uint id = 1; id < 600; ++id) {
        scatter(cubes(), std::vector(dice.whole(1000, 20000), standing({id, 0, 100})), id);
        if (id > 20) {
            stage.apply(command::RemoveScatter{ScatterId(id - 20)});
            stage.apply(command::RemoveScatterModel{ScatterModelId(id - 20)});
        }
        if (id % 5 != 0) continue;
        EXPECT_GT(std::ranges::count(stage.draw(view, {Output::display, Output::ids}, false).ids, 7), 4);
        stage.draw(view, {Output::display}, false);
        EXPECT_EQ(stage.report.dispatches, dispatches);
        if (id == 100) settled = stage.report.gpu_memory_bytes;
    }
    // 160 MiB of instances have passed through since.
    EXPECT_LE(stage.report.gpu_memory_bytes, settled + (16 << 20));
}

}  // namespace
}  // namespace oriel::test
