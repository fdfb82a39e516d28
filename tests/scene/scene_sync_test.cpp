// Which commands a renderer is sent for each kind of change.
#include "scene/sync/scene_sync.h"

#include <gmock/gmock.h>

#include <random>

#include "scene/assets/shape_model.h"
#include "scene/components/light.h"
#include "support/commands.h"
#include "support/refusal.h"

namespace oriel::scene {
namespace {

using test::only;
using testing::IsEmpty;
using testing::SizeIs;

class Sending : public testing::Test {
protected:
    std::vector<Command> send(std::vector<std::shared_ptr<World>> worlds = {}) {
        if (worlds.empty()) worlds = {world};
        scene_sync.send(worlds, SceneSync::Motion::nothing);
        return scene_sync.take_commands();
    }

    uint add_box(dvec3 position = dvec3(0), World* to = nullptr) {
        World& owner = to ? *to : *world;
        const uint entity = owner.create();
        owner.set_mesh_renderer(entity, MeshRenderer{box});
        owner.move(entity).position = position;
        return entity;
    }

    static std::vector<InstanceId> moved(const std::vector<Command>& commands) {
        std::vector<InstanceId> ids;
        for (const auto& move : only<command::MoveInstances>(commands)) {
            ids.insert(ids.end(), move.batch->ids.begin(), move.batch->ids.end());
        }
        return ids;
    }

    std::shared_ptr<ModelAsset> box = make_shape_model({}, Detail::source_only);
    std::shared_ptr<World> world = std::make_shared<World>();
    SceneSync scene_sync;
};

TEST_F(Sending, NothingIsSentWhenNothingChanged) {
    world->set_component(add_box(), component::Light{});
    EXPECT_THAT(send(), SizeIs(6));  // the world, its time, a mesh, a material, an instance and a light
    EXPECT_THAT(send(), IsEmpty());
}

TEST_F(Sending, ManyMovesOfOneEntityAreSentOnceAndRebuildNothing) {
    std::vector<uint> entities(5000);
    for (uint& entity : entities) entity = add_box();
    send();
    for (int round = 1; round <= 3; ++round) {
        for (std::size_t i = 0; i < entities.size(); i += 2) world->move(entities[i]).position.x = round;
    }
    const std::vector<Command> commands = send();
    const auto moves = only<command::MoveInstances>(commands);
    const std::vector<InstanceId> ids = moved(commands);
    EXPECT_EQ(moves.size(), commands.size());
    EXPECT_THAT(ids, SizeIs(2500));
    EXPECT_THAT(std::set(ids.begin(), ids.end()), SizeIs(2500));
    EXPECT_EQ(moves.back().batch->transforms.back().rows[0].w, 3);
}

TEST_F(Sending, AParentsMoveReachesItsDescendantsAlone) {
    const uint parent = world->create();
    const uint child = add_box({1, 0, 0});
    const uint grandchild = add_box({0, 2, 0});
    add_box();
    world->set_parent(child, parent);
    world->set_parent(grandchild, child);
    send();
    world->move(parent) = {.position = {10, 0, 0}, .scale = dvec3(-2)};
    const std::vector<Command> commands = send();
    ASSERT_THAT(moved(commands), SizeIs(2));
    const InstanceTransform last = only<command::MoveInstances>(commands).at(0).batch->transforms.at(1);
    EXPECT_EQ(vec3(last.rows[0].w, last.rows[1].w, last.signed_scale), vec3(8, -4, -2));
}

TEST_F(Sending, FlagsAndParametersChangeAnInstanceInPlace) {
    const uint parent = add_box();
    const uint child = add_box();
    world->set_parent(child, parent);
    send();
    world->set_visible(parent, false);
    world->set_casts_shadows(child, false);
    world->set_parameters(child, vec3(0.5f), vec3(2));
    const std::vector<Command> commands = send();
    ASSERT_THAT(commands, SizeIs(1));
    const auto entries = only<command::SetInstanceStates>(commands).at(0).entries;
    ASSERT_THAT(entries, SizeIs(2));
    EXPECT_EQ(entries[0].state, (InstanceState{.visible = false}));
    EXPECT_EQ(entries[1].state, (InstanceState{vec3(0.5f), vec3(2), false, false}));
}

TEST_F(Sending, WhatComesAndGoesWithinAFrameIsNeverSent) {
    send();
    const uint entity = add_box();
    world->set_component(entity, component::Light{});
    world->destroy(entity);
    EXPECT_THAT(send(), IsEmpty());
}

TEST_F(Sending, AnUpdatedMaterialRemakesInstancesOnlyIfItsKindChanged) {
    const auto material = std::make_shared<MaterialAsset>(MaterialData{});
    world->set_mesh_renderer(world->create(), MeshRenderer{box, material});
    send();
    material->set({.roughness = 0.25f}, {});
    announce_update(material.get());
    const std::vector<Command> update = send();
    ASSERT_THAT(update, SizeIs(1));
    EXPECT_EQ(only<command::UpdateMaterial>(update).at(0).material->roughness, 0.25f);

    material->set({.double_sided = true}, {});
    announce_update(material.get());
    const std::vector<Command> remake = send();
    EXPECT_THAT(only<command::UpdateMaterial>(remake), IsEmpty());
    EXPECT_THAT(only<command::RebindMaterials>(remake), SizeIs(1));
}

TEST_F(Sending, DroppingAPreloadedModelRemovesItsMeshThoughTheUploadHoldsThat) {
    auto model = make_shape_model({.type = ShapeType::plane}, Detail::source_only);
    scene_sync.preload(model->flat);
    const auto uploads = only<command::AddMesh>(send());
    ASSERT_THAT(uploads, SizeIs(1));
    EXPECT_TRUE(uploads[0].gradually);
    EXPECT_THAT(only<command::RemoveMesh>(send()), IsEmpty());
    model.reset();
    EXPECT_THAT(only<command::RemoveMesh>(send()), SizeIs(1));
}

TEST_F(Sending, MoreUpdatesThanAreRememberedStillArrive) {
    const auto material = std::make_shared<MaterialAsset>(MaterialData{});
    world->set_mesh_renderer(world->create(), MeshRenderer{box, material});
    send();
    material->set({.roughness = 0.25f}, {});
    announce_update(material.get());
    for (int i = 0; i < 20'000; ++i) announce_update(nullptr);
    EXPECT_THAT(only<command::UpdateMaterial>(send()), SizeIs(1));
}

TEST_F(Sending, TheLastEditOfEachTransformWinsOnAnyNumberOfCores) {
    std::vector<uint> entities(20'000);
    for (uint& entity : entities) entity = world->create();
    for (const double round : {1, 2}) {
        for (const uint entity : entities) world->set_position(entity, {entity, round, 0});
    }
    world->set_scale(7, dvec3(3));
    for (const uint entity : entities) ASSERT_EQ(world->transform(entity).position, dvec3(entity, 2, 0));
    EXPECT_EQ(world->transform(7).scale, dvec3(3));
}

TEST_F(Sending, NoMaterialMeansTheDefaultOneAndNotTheFirst) {
    world->set_mesh_renderer(
        world->create(), MeshRenderer{box, std::make_shared<MaterialAsset>(MaterialData{.base_color = {1, 0, 0, 1}})});
    add_box();
    const std::vector<Command> commands = send();
    const auto materials = only<command::AddMaterial>(commands);
    const std::vector<InstanceProxy> instances = only<command::AddInstances>(commands).at(0).instances;
    ASSERT_THAT(materials, SizeIs(2));
    EXPECT_EQ(instances.at(0).material, MaterialId(0));
    EXPECT_EQ(instances.at(1).material, materials[1].id);
    EXPECT_EQ(materials[1].material->base_color, vec4(0.8f, 0.8f, 0.8f, 1));
}

TEST_F(Sending, WorldsShareAMeshWhichGoesWithItsLastUserAndHandle) {
    auto other = std::make_shared<World>();
    const uint entity = add_box();
    add_box({}, other.get());
    EXPECT_THAT(only<command::AddMesh>(send({world, other, world})), SizeIs(1));
    other.reset();
    EXPECT_THAT(only<command::RemoveWorld>(send()), SizeIs(1));
    world->destroy(entity);
    EXPECT_THAT(only<command::RemoveMesh>(send()), IsEmpty());

    const uint again = add_box();
    EXPECT_THAT(only<command::AddMesh>(send()), IsEmpty());
    box.reset();
    EXPECT_THAT(send(), IsEmpty());
    world->destroy(again);
    EXPECT_THAT(only<command::RemoveMesh>(send()), SizeIs(1));
}

TEST_F(Sending, EachRendererGetsEveryChangeHoweverSeldomItDraws) {
    const uint first = add_box();
    const uint second = add_box();
    SceneSync seldom;
    seldom.send({&world, 1}, SceneSync::Motion::nothing);
    seldom.take_commands();
    send();
    for (const uint entity : {first, second, first}) {
        world->move(entity).position.y += 1;
        EXPECT_THAT(moved(send()), SizeIs(1));
    }
    seldom.send({&world, 1}, SceneSync::Motion::nothing);
    EXPECT_THAT(moved(seldom.take_commands()), SizeIs(2));
}

TEST_F(Sending, OnlyTheLightsThatReachACasterBeforeOrAfterItsMoveAreDisturbed) {
    std::vector<LightId> ids;
    for (const double x : {0, 10, 20}) {
        const uint lamp = world->create();
        world->set_component(lamp, component::Light{{.range = 2}});
        world->move(lamp).position.x = x;
    }
    const uint caster = add_box();
    for (const auto& light : only<command::SetLight>(send())) ids.push_back(light.id);
    const auto disturbed = [&] {
        const auto commands = only<command::DisturbLights>(send());
        return commands.empty() ? std::vector<LightId>() : commands.front().ids;
    };

    world->move(caster).position.x = 11;
    EXPECT_EQ(disturbed(), (std::vector{ids[0], ids[1]}));
    world->set_parameters(caster, vec3(0.5f), vec3(0));
    EXPECT_THAT(disturbed(), IsEmpty());
    world->set_casts_shadows(caster, false);
    EXPECT_EQ(disturbed(), std::vector{ids[1]});
    world->move(caster).position.x = 20;
    EXPECT_THAT(disturbed(), IsEmpty());
    world->set_casts_shadows(caster, true);
    EXPECT_EQ(disturbed(), std::vector{ids[2]});
    world->destroy(caster);
    EXPECT_EQ(disturbed(), std::vector{ids[2]});
}

TEST_F(Sending, AWorldThatCannotBeDrawnIsRefusedAndLosesNoChange) {
    const uint parent = world->create("giant");
    const uint child = add_box();
    world->set_parent(child, parent);
    world->extras(child).name = "speck";
    send();
    world->move(parent).scale = dvec3(1e15);
    world->move(child).scale = dvec3(1e15);
    add_box();
    EXPECT_THAT(test::refusal_of([&] { send(); }), testing::HasSubstr("\"speck\" reaches more than"));
    world->move(parent).scale = dvec3(1e-15);
    const std::vector<Command> commands = send();
    EXPECT_THAT(moved(commands), SizeIs(1));
    EXPECT_THAT(only<command::AddInstances>(commands), SizeIs(1));
}

TEST(RangePool, RunsNeverOverlapAndMergeWhenGivenBack) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test repeats.
    RangePool pool(1);
    std::vector<std::pair<uint, uint>> held;
    std::set<uint> in_use;
    const auto give_back_one = [&] {
        std::swap(held[random() % held.size()], held.back());
        const auto [first, count] = held.back();
        for (uint i = 0; i < count; ++i) in_use.erase(first + i);
        pool.give_back(first, count);
        held.pop_back();
    };
    for (int step = 0; step < 5000; ++step) {
        if (held.size() == 50) give_back_one();
        const uint count = random() % 40 + 1;
        const uint first = held.emplace_back(pool.take(count), count).first;
        for (uint i = 0; i < count; ++i) ASSERT_TRUE(in_use.insert(first + i).second);
        ASSERT_LT(pool.end(), 50 * 40);
    }
    while (!held.empty()) give_back_one();
    EXPECT_EQ(pool.end(), 1);
}

}  // namespace
}  // namespace oriel::scene
