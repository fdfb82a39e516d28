// Worlds, and the fused passes that draw them. tests/python/test_many_worlds.py goes through their properties.
#include <gmock/gmock.h>

#include <cstring>

#include "support/engine.h"
#include "support/gltf/animated.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

constexpr Size world_size{48, 40};
const Camera world_camera = Camera{}.look_at({1, 2.5, 5}, {0, 0.8, 0});

Settings plain_settings() {
    return one_sample()
        .set("gtao.enabled", false)
        .set("ssr.enabled", false)
        .set("exposure.auto", "false")
        .set("shadows.method", "rays");
}

/// Every kind of pixel that the fused passes tell apart.
Scene mixed_materials() {
    return Scene::parse(R"({"entities": [
        {"light": {"type": "directional", "intensity": 2}, "position": [1, 2, 1], "look_at": [0, 0, 0]},
        {"shape": {"type": "box"}, "scale": [6, 0.1, 6]},
        {"name": "mover", "shape": {"type": "box"}, "position": [0, 1, 0], "class_id": 3, "children": [
            {"shape": {"type": "box"}, "position": [0.5, 0.3, 1], "material": {"base_color": [1, 0, 0], "opacity": 0.6, "blending": "alpha"}},
            {"shape": {"type": "sphere"}, "position": [-1.2, 0, 0], "material": {"lobes": {"clearcoat": 1}}}]}]})",
                        ".");
}

Pictures pictures_of(const WorldsStep& step, std::size_t view, const std::vector<Output>& outputs) {
    Pictures pictures{.size = world_size};
    for (const Output output : outputs) {
        const BatchArray array = step.array(output);
        const std::size_t bytes = std::size_t{world_size.width} * world_size.height * describe(output).pixel_bytes();
        const auto copy = [&](auto member) {
            (pictures.*member).resize(bytes / sizeof((pictures.*member)[0]));
            std::memcpy((pictures.*member).data(), static_cast<const std::byte*>(array.data()) + view * bytes, bytes);
        };
        std::visit(copy, describe(output).member);
    }
    return pictures;
}

void expect_alike(const Pictures& found, const Pictures& expected) {
    EXPECT_LT(difference(found.display, expected.display).mean, 0.25);
    EXPECT_LT(difference(found.depth, expected.depth).mean, 0.01);
    EXPECT_LT(difference(found.normal, expected.normal).mean, 0.003);
    EXPECT_LT(difference(found.motion, expected.motion).mean, 0.01);
    EXPECT_LT(difference(found.ids, expected.ids).mean, 0.01);
    EXPECT_LT(difference(found.classes, expected.classes).mean, 0.01);
}

/// Makes two worlds, and lifts the entity "mover" of the second to `height`.
Worlds lifted_in_second(Engine& engine, const Scene& scene, const Settings& settings, float height,
                        std::uint64_t working_bytes = 0) {
    Worlds worlds(engine, scene,
                  {.count = 2,
                   .cameras = {{{world_camera}, world_size}},
                   .outputs = all_outputs,
                   .settings = settings,
                   .working_bytes = working_bytes});
    const std::array position{0.0f, height, 0.0f};
    const std::int32_t second = 1;
    worlds.set(worlds.select(std::array{scene.find("mover")}),
               {.values = {{WorldProperty::pose, {position.data(), {1, 1, 3}}}},
                .worlds = ArrayView{&second, {1}, NumberType::int32}});
    return worlds;
}

TEST(FusedPasses, DrawWhatTheDeferredOnesDo) {
    const Scene scene = mixed_materials();
    View view{scene, world_camera, world_size};
    view.previous_camera = Camera{}.look_at({1.2, 2.5, 5}, {0, 0.8, 0});
    const Frame fused = draw({&view, 1}, plain_settings());
    view.picks = {{0, 0}};
    const Frame deferred = draw({&view, 1}, plain_settings());
    EXPECT_THAT(fused.statistics.passes, testing::Contains(testing::Field(&PassTime::name, "fused.general")));
    EXPECT_THAT(deferred.statistics.passes, testing::Contains(testing::Field(&PassTime::name, "lighting")));
    expect_alike(fused.views[0], deferred.views[0]);
    EXPECT_EQ(fused.views[0].ids, deferred.views[0].ids);
}

TEST(Worlds, AreTheSameInPartsWithoutThreadsAndUnderTheParanoidGraph) {
    const Scene scene = mixed_materials();
    Worlds usual = lifted_in_second(shared_engine(), scene, plain_settings(), 1.5);
    const WorldsStep expected = usual.render();
    Engine engine({.device = test_device(), .validation = true, .threads = false, .paranoid = true});
    Worlds worlds = lifted_in_second(engine, scene, plain_settings(), 1.5, 1);
    for (int step = 0; step < 2; ++step) {
        EXPECT_TRUE(same_pictures(pictures_of(worlds.render(), 1, all_outputs), pictures_of(expected, 1, all_outputs)));
    }
    EXPECT_THAT(engine.take_validation_messages(), testing::IsEmpty());

    expect_alike(pictures_of(expected, 0, all_outputs), draw({scene, world_camera, world_size}, plain_settings()));
    scene.find("mover").set_position({0, 1.5, 0});
    expect_alike(pictures_of(expected, 1, all_outputs), draw({scene, world_camera, world_size}, plain_settings()));

    {
        const Engine gone = std::move(engine);
    }
    EXPECT_THAT(refusal_of([&] { worlds.render(); }), testing::HasSubstr("engine of these worlds is gone"));
}

TEST(Worlds, PlayTheAnimationsOfTheirModels) {
    Scene scene;
    scene.create("mover").set_model(Model::load(Tube{}.file().write(ScratchFolder().path()), {.cache_folder = {}}));
    scene.set_time(0.2);
    Worlds worlds = lifted_in_second(shared_engine(), scene, plain_settings(), 0.5);
    worlds.render();
    worlds.set_time(0.6);
    const Pictures found = pictures_of(worlds.render(), 1, all_outputs);

    scene.find("mover").set_position({0, 0.5, 0});
    scene.mark_previous();
    scene.set_time(0.6);
    const Pictures expected = draw({scene, world_camera, world_size}, plain_settings());
    EXPECT_GT(std::ranges::max(expected.motion) - std::ranges::min(expected.motion), 1);
    expect_alike(found, expected);
}

TEST(Worlds, AStepThatOverflowsAQueueIsDrawnAgain) {
    constexpr uint side = 40;
    constexpr uint count = 96;
    std::vector<Transform> tiles(std::size_t{side} * side);
    for (uint tile = 0; tile < tiles.size(); ++tile)
        tiles[tile].position = {tile % side - 19.5, std::floor(tile / double(side)) - 19.5, 0};
    Scene scene;
    scene.create().set_mesh(Mesh::box({1, 1, 1})).set_copies(tiles);
    Engine engine({.device = test_device(), .validation = true});
    const Camera camera{.position = {0, 0, -9}, .projection = Projection::orthographic, .height = side};
    Worlds worlds(engine, scene, {.count = count, .cameras = {{{camera}, {side, side}}}, .outputs = {Output::ids}});
    worlds.render().frame().wait();

    const std::array before_the_tiles{0.0f, 0.0f, 9.0f};
    worlds.set_cameras({.values = {{WorldProperty::pose, {before_the_tiles.data(), {1, 1, 3}}}}});
    const WorldsStep step = worlds.render();
    EXPECT_GT(step.frame().get().statistics.redraws, 0);
    const BatchArray ids = step.array(Output::ids);
    const std::span pixels(static_cast<const uint*>(ids.data()), ids.byte_count() / sizeof(uint));
    EXPECT_EQ(std::ranges::count(pixels, 0u), 0);
    EXPECT_THAT(engine.take_validation_messages(), testing::IsEmpty());
}

}  // namespace
}  // namespace oriel::test
