// What a renderer is sent of the clock, graphs, variants, probes and decals.
#include <gmock/gmock.h>

#include "scene/assets/graph_asset.h"
#include "scene/assets/shape_model.h"
#include "scene/components/camera.h"
#include "scene/components/decal.h"
#include "scene/components/light.h"
#include "scene/components/probe.h"
#include "scene/sync/scene_sync.h"
#include "support/commands.h"
#include "support/surroundings.h"

namespace oriel::scene {
namespace {

using test::only;
using testing::IsEmpty;
using testing::SizeIs;
using Motion = SceneSync::Motion;

class SendingAssets : public testing::Test {
protected:
    std::vector<Command> send(Motion motion = Motion::nothing) {
        scene_sync.send({&world, 1}, motion);
        return scene_sync.take_commands();
    }

    static std::shared_ptr<MaterialAsset> instance(const std::shared_ptr<GraphAsset>& graph,
                                                   std::map<std::string, std::vector<double>> values = {}) {
        return std::make_shared<MaterialAsset>(MaterialData{}, MaterialAsset::Textures{},
                                               GraphInstance{graph, std::move(values)});
    }

    uint add_box(const std::shared_ptr<MaterialAsset>& material) {
        const uint entity = world->create();
        world->set_mesh_renderer(entity, MeshRenderer{box, material});
        return entity;
    }

    /// Its light ends this far from a box at the origin.
    void add_lamp(double gap) {
        const uint lamp = world->create();
        world->set_component(lamp, component::Light{{.range = 1}});
        world->move(lamp).position.x = 1.5 + gap;
    }

    std::size_t disturbed() {
        const auto commands = only<command::DisturbLights>(send());
        return commands.empty() ? 0 : commands.front().ids.size();
    }

    std::shared_ptr<TextureFiles> textures = std::make_shared<TextureFiles>("");
    std::shared_ptr<ModelAsset> box = make_shape_model({}, Detail::source_only);
    std::shared_ptr<World> world = std::make_shared<World>();
    SceneSync scene_sync;
};

TEST_F(SendingAssets, TheClockIsSentWhenItChangesAndAStillGetsItsMarkBeforeTheStep) {
    EXPECT_THAT(only<command::SetTime>(send()), SizeIs(1));
    world->set_time(2);
    EXPECT_EQ(only<command::SetTime>(send()).at(0).seconds, 2);
    EXPECT_THAT(send(), IsEmpty());

    world->mark_previous();
    world->set_time(3);
    double now = 2, at_step = 0;
    for (const Command& command : send(Motion::marks)) {
        if (const auto* time = std::get_if<command::SetTime>(&command)) now = time->seconds;
        if (std::holds_alternative<command::BeginStep>(command)) at_step = now;
    }
    EXPECT_EQ(std::pair(at_step, now), std::pair(2.0, 3.0));
}

TEST_F(SendingAssets, WindDisturbsTheLightsWithinItsOffsetAndSendsNoInstance) {
    const uint entity =
        add_box(instance(GraphAsset::parse(R"({"max_offset": 0.5, "outputs": {"offset": "time"}})", {}, textures)));
    add_lamp(0.4);
    add_lamp(0.6);
    send();
    world->set_time(1);
    const std::vector<Command> commands = send();
    EXPECT_THAT(commands, SizeIs(2));
    EXPECT_THAT(only<command::DisturbLights>(commands).at(0).ids, SizeIs(1));
    world->set_data(entity, vec4(1));
    EXPECT_EQ(disturbed(), 1);

    world->set_mesh_renderer(
        entity, MeshRenderer{box, instance(GraphAsset::parse(R"({"outputs": {"roughness": "time"}})", {}, textures))});
    EXPECT_EQ(disturbed(), 1);  // by where it could sway before
    add_lamp(-0.5);
    send();
    world->set_time(2);
    EXPECT_EQ(disturbed(), 0);
    world->set_data(entity, vec4(2));
    EXPECT_EQ(only<command::SetInstanceStates>(send()).at(0).entries.at(0).state.data, vec4(2));
}

TEST_F(SendingAssets, OnlyTheUpdateOfAMaterialThatCanChangeAShadowDisturbs) {
    const auto material = std::make_shared<MaterialAsset>(MaterialData{});
    add_box(material);
    add_lamp(-0.5);
    add_lamp(5);
    for (const auto& [data, expected] : {std::pair(MaterialData{}, 0),
                                         {MaterialData{.alpha_masked = true}, 1},
                                         {MaterialData{.blending = Blending::alpha}, 1}}) {
        for (int round = 0; round < 2; ++round) {
            send();
            material->set(data, {});
            announce_update(material.get());
        }
        EXPECT_EQ(disturbed(), expected);
    }
}

TEST_F(SendingAssets, AReloadedGraphRedressesItsInstancesKeepsTheirValuesAndLeavesNothingBehind) {
    const test::ScratchFolder folder;
    const auto file = folder.write("a.json", R"({"parameters": {"a": 0, "b": 0}, "outputs": {"roughness": "b"}})");
    const auto graph = GraphAsset::load(file, folder.path(), textures);
    add_box(instance(graph, {{"b", {0.25}}}));
    send();
    EXPECT_FALSE(graph->reload(false) || graph->reload(true));

    folder.write("a.json", R"({"parameters": {"b": 0}, "outputs": {"metallic": "b"}})");
    EXPECT_TRUE(graph->reload(false));
    const std::vector<Command> commands = send();
    EXPECT_EQ(only<command::AddMaterial>(commands).at(0).material->graph_parameters.at(0).x, 0.25f);
    EXPECT_THAT(only<command::RebindMaterials>(commands), SizeIs(1));
    EXPECT_THAT(only<command::RemoveMaterial>(commands), SizeIs(1));
}

TEST_F(SendingAssets, AVariantChangesOnlyThePartsThatItNames) {
    ModelData model = box->flat->model;
    auto& primitives = model.meshes[0].primitives;
    primitives.push_back(primitives[0]);
    primitives[1].variant_materials[0] = std::make_shared<MaterialData>(MaterialData{.name = "red"});
    model.variants = {"Ruby"};
    const auto asset = std::make_shared<ModelAsset>(std::make_shared<FlatModel>(model));
    const uint entity = world->create();
    world->set_mesh_renderer(entity, MeshRenderer{asset});
    const MaterialId usual = only<command::AddMaterial>(send()).at(0).id;
    world->set_mesh_renderer(entity, MeshRenderer{.model = asset, .variant = asset->flat->find_variant("Ruby")});
    const std::vector<Command> commands = send();
    const command::AddMaterial red = only<command::AddMaterial>(commands).at(0);
    const auto entries = only<command::RebindMaterials>(commands).at(0).entries;
    EXPECT_EQ(red.material->name, "red");
    EXPECT_EQ(std::pair(entries.at(0).material, entries.at(1).material), std::pair(usual, red.id));
}

TEST_F(SendingAssets, AStillBakesProbesAgainAfterAnyChangeButThatOfACamera) {
    world->set_component(world->create(), component::Probe{});
    const uint camera = world->create();
    world->set_component(camera, component::Camera{});
    uint bakes = only<command::SetProbe>(send()).back().bake_count;
    world->move(camera).position.x = 1;
    EXPECT_THAT(only<command::SetProbe>(send()), IsEmpty());

    const auto material = std::make_shared<MaterialAsset>(MaterialData{});
    const std::function<void()> changes[] = {[&] { add_box(material); }, [&] { world->set_time(1); },
                                             [&] { world->set_environment({.intensity = 2}); },
                                             [&] { world->set_component(camera, component::Light{}); },
                                             [&] {
                                                 material->set({.roughness = 0}, {});
                                                 announce_update(material.get());
                                             }};
    for (const std::function<void()>& change : changes) {
        change();
        EXPECT_THAT(only<command::SetProbe>(send(Motion::last_frame)), IsEmpty());
        const uint before = std::exchange(bakes, only<command::SetProbe>(send()).at(0).bake_count);
        EXPECT_NE(bakes, before);
    }
}

TEST_F(SendingAssets, AProbeFollowsItsParentWithoutScaleAndIsBakedOnRequest) {
    const auto send = [&] { return SendingAssets::send(Motion::last_frame); };
    const uint parent = world->create(), entity = world->create();
    world->set_parent(entity, parent);
    world->set_component(entity, component::Probe{});
    const uint bakes = only<command::SetProbe>(send()).at(0).bake_count;
    world->set_component(entity, component::Probe{});
    EXPECT_THAT(only<command::SetProbe>(send()), IsEmpty());

    world->move(parent) = {.position = {1, 2, 3}, .scale = dvec3(4)};
    const command::SetProbe moved = only<command::SetProbe>(send()).at(0);
    EXPECT_EQ(moved.world_from_probe, (LocalTransform{.position = {1, 2, 3}}.matrix()));
    EXPECT_EQ(moved.bake_count, bakes);
    world->restamp_component(entity, component::Probe::component_type);
    const uint rebaked = only<command::SetProbe>(send()).at(0).bake_count;
    EXPECT_NE(rebaked, bakes);

    world->destroy(entity);
    world->set_component(world->create(), component::Probe{});
    EXPECT_NE(only<command::SetProbe>(send()).at(0).bake_count, rebaked);
}

TEST_F(SendingAssets, ADecalHoldsItsMaterialThroughAnyUpdateAndGoesWithItsEntity) {
    auto material = std::make_shared<MaterialAsset>(MaterialData{});
    const uint parent = world->create(), entity = world->create();
    world->set_parent(entity, parent);
    world->set_component(entity, component::Decal{{}, material});
    const std::vector<Command> first = send();
    const command::AddMaterial added = only<command::AddMaterial>(first).at(0);
    EXPECT_EQ(only<command::SetDecal>(first).at(0).decal.material, added.id);

    material->set({.roughness = 0.25f, .blending = Blending::additive}, {});
    announce_update(material.get());
    const command::UpdateMaterial update = only<command::UpdateMaterial>(send()).at(0);
    EXPECT_EQ(update.material->roughness, 0.25f);
    EXPECT_EQ(kind_of(*update.material), kind_of(*added.material));

    world->set_visible(parent, false);
    EXPECT_THAT(only<command::RemoveDecal>(send()), SizeIs(1));
    world->set_visible(parent, true);
    EXPECT_THAT(send(), SizeIs(1));
    material.reset();
    world->destroy(parent);
    const std::vector<Command> last = send();
    ASSERT_THAT(last, SizeIs(2));
    EXPECT_TRUE(std::holds_alternative<command::RemoveDecal>(last[0]) &&
                std::holds_alternative<command::RemoveMaterial>(last[1]));
}

}  // namespace
}  // namespace oriel::scene
