// Rays through the centres of pixels, against what the rasterizer draws there.
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "rays/casting.h"
#include "support/gltf/animated.h"

namespace oriel::test {
namespace {

/// Returns how many objects the picture shows.
std::size_t expect_rays_to_meet_what_is_drawn(Scene& scene, double least_share, Size size = {128, 96}) {
    const Camera camera = scene.default_camera(size);
    const Settings settings = one_sample().set("lod.error_pixels", 0);
    scene.set_settings(settings);
    const Pictures drawn =
        shared_engine().render_still({scene, camera, size}, settings, {Output::depth, Output::ids}).views[0];

    const auto turn = glm::dquat::wxyz(camera.rotation.w, camera.rotation.x, camera.rotation.y, camera.rotation.z);
    const double step = 2 * std::tan(camera.vertical_fov_radians / 2) / size.height;
    std::vector<Ray> rays;
    for (uint pixel = 0; pixel < drawn.ids.size(); ++pixel) {
        const dvec2 place = dvec2(pixel % size.width, pixel / size.width) + 0.5 - dvec2(size.width, size.height) / 2.0;
        rays.push_back({camera.position, plain(turn * dvec3(place.x * step, -place.y * step, -1))});
    }
    const std::vector<Hit> hits = cast(scene, rays);
    static Engine& paranoid = *new Engine({.device = test_device(), .validation = true, .paranoid = true});
    const std::vector<Hit> strict = hits_of(paranoid.cast_rays(scene, rays));
    EXPECT_THAT(paranoid.take_validation_messages(), testing::IsEmpty());
    EXPECT_TRUE(std::ranges::equal(hits, strict, {}, &Hit::distance, &Hit::distance));

    std::size_t shown = 0;
    std::size_t agreeing = 0;
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const double depth = hits[i].distance / glm::length(in_glm(rays[i].direction));
        shown += drawn.ids[i] != 0 || hits[i].id != 0;
        agreeing += hits[i].id != 0 && hits[i].id == drawn.ids[i] && std::abs(depth - drawn.depth[i]) < 1e-3 * depth;
    }
    EXPECT_GT(double(agreeing), least_share * double(shown));
    return std::set(drawn.ids.begin(), drawn.ids.end()).size() - std::size_t(std::ranges::count(drawn.ids, 0u) > 0);
}

TEST(RaysAndRaster, AgreeOnSkinsAndMorphsAsTheyMove) {
    const ScratchFolder folder;
    Scene scene = load(Tube().file().write(folder.path()));
    for (const double seconds : {0.0, 0.4, 0.9}) {
        scene.set_time(seconds);
        EXPECT_EQ(expect_rays_to_meet_what_is_drawn(scene, 0.995), 1u);
    }
}

TEST(RaysAndRaster, AgreeOnTheOffsetsAndMasksOfGraphs) {
    const ScratchFolder folder;
    folder.write("wavy.json", R"({"format": 1, "max_offset": 0.3, "alpha_cutoff": 0.5, "double_sided": true, "nodes": {
        "phase": {"type": "dot", "a": "position", "b": [5, 3, 1]}, "moved": {"type": "add", "a": "phase", "b": "time"},
        "wave": {"type": "sine", "value": "moved"}, "push": {"type": "multiply", "a": "wave", "b": [0.1, 0.2, 0]},
        "band": {"type": "multiply", "a": "uv.x", "b": 6}, "cut": {"type": "fraction", "value": "band"}},
        "outputs": {"offset": "push", "alpha": "cut"}})");
    Scene scene =
        Scene::parse(R"({"entities": [{"shape": {"type": "sphere", "segments": 24}, "material": {"graph": "wavy.json"},
        "copies": {"grid": {"count": [2, 1, 2], "spacing": [1.2, 0, 1.2], "random_turn": 360}}}]})",
                     folder.path());
    for (const double seconds : {0.0, 1.0}) {
        scene.set_time(seconds);
        EXPECT_EQ(expect_rays_to_meet_what_is_drawn(scene, 0.99), 4u);
    }
}

TEST(RaysAndRaster, AgreeOnTerrainAndScatter) {
    Scene scene = Scene::parse(R"({"entities": [{"position": [3, 9, 14], "look_at": [0, 2, 0], "camera": {"fov": 50}},
        {"terrain": {"size": [64, 64], "height_range": [0, 4], "noise": {"resolution": 65, "feature_size": 20}}},
        {"scatter": {"size": [30, 30], "density": 0.3, "genera": [{"shape": {"type": "box"}, "distance": 200}],
                     "modifiers": [{"offset": {}}, {"sample": {}}, {"rotation": {}}, {"scale": {}}]}}]})");
    EXPECT_EQ(expect_rays_to_meet_what_is_drawn(scene, 0.99), 2u);
}

TEST(RaysAndRaster, AgreeOnLeavesInTheWind) {
    Scene scene =
        Scene::parse(R"({"entities": [{"position": [0.5, 1.5, 1.5], "look_at": [0, 0.2, 0], "camera": {"fov": 4}},
        {"scatter": {"size": [3, 3], "density": 2, "genera": [{"nature": {"type": "fern"}, "distance": 200}]}}]})");
    scene.set_time(2);
    // The rasterizer tests a leaf's alpha in the mip that fits its pixel, which from this near is the finest.
    EXPECT_EQ(expect_rays_to_meet_what_is_drawn(scene, 0.98, {400, 300}), 1u);
}

}  // namespace
}  // namespace oriel::test
