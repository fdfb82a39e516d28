// Generated models, through the public API.
#include <gmock/gmock.h>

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

/// The valley's camera, rock and trees have fixed heights, which a change to the noise would leave in the air.
TEST(GeneratedModels, StandOnTheGroundOfTheValley) {
    const Scene scene = load("examples/valley.json");
    const Terrain terrain = Terrain::of(scene.find("mountains")).value();
    const auto height_of = [&](const char* name) {
        const Vec3 place = scene.find(name).transform().position;
        return place.y - terrain.ground_at(place.x, place.z).value().height;
    };
    EXPECT_NEAR(height_of("main"), 2.2, 0.5);
    EXPECT_NEAR(height_of("overhang"), 0, 1);
    for (const char* name : {"birch", "pine", "spruce", "boulder", "fern"})
        EXPECT_NEAR(height_of(name), -0.1, 0.15) << name;
}

}  // namespace
}  // namespace oriel::test
