// Generated models, through the public API.
#include <gmock/gmock.h>

#include <cmath>

#include "live/shapes.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;

TEST(GeneratedModels, AreSavedAsATypeAndASeed) {
    Scene scene;
    scene.create().set_model(Model::generate(NatureType::bush, 5)).set_position({0, -1, 0});
    scene.create().set_position({0, 0, 5}).set_camera(Camera{});
    scene.set_settings(one_sample());
    const ScratchFolder folder;
    scene.save(folder / "a.json");
    EXPECT_THAT(read_text(folder / "a.json"), HasSubstr("\"bush\""));
    EXPECT_FALSE(std::filesystem::exists(folder / "a.assets"));
    const Pictures expected = draw(scene);
    EXPECT_GT(covered_pixels(expected), 200);
    EXPECT_TRUE(same_pictures(draw(load(folder / "a.json")), expected));
}

TEST(GeneratedModels, NameTheirMaterials) {
    EXPECT_THAT(Model::generate(NatureType::oak).material_names(), testing::ElementsAre("bark", "leaves"));
}

/// Checks that no step of the valley's tour crosses a surface, and that each has room below it.
void expect_a_clear_tour(Scene& valley) {
    constexpr double step_seconds = 0.1;
    Vec3 from = valley.camera("tour").position;
    for (int step = 1; step <= 600; ++step) {
        valley.set_time(step * step_seconds);
        const Vec3 to = valley.camera("tour").position;
        const Vec3 way{to.x - from.x, to.y - from.y, to.z - from.z};
        EXPECT_FALSE(valley.cast_ray({from, way, std::hypot(way.x, way.y, way.z)}).has_value()) << step;
        EXPECT_GT(valley.cast_ray({to, {0, -1, 0}}).value_or(RayHit{}).distance, 1) << step;
        from = to;
    }
}

/// The valley's cameras, rock and trees have fixed heights, which a change to the noise would bury or leave in the air.
TEST(GeneratedModels, StandOnTheGroundOfTheValleyAndItsTourPassesAbove) {
    Scene scene = load("examples/valley.json");
    const Terrain terrain = Terrain::of(scene.find("mountains")).value();
    const auto height_of = [&](const char* name) {
        const Vec3 place = scene.find(name).transform().position;
        return place.y - terrain.ground_at(place.x, place.z).value().height;
    };
    EXPECT_NEAR(height_of("main"), 2.2, 0.5);
    EXPECT_NEAR(height_of("overhang"), 0, 1);
    for (const char* name : {"birch", "pine", "spruce", "boulder", "fern"})
        EXPECT_NEAR(height_of(name), -0.1, 0.15) << name;
    expect_a_clear_tour(scene);
}

}  // namespace
}  // namespace oriel::test
