// Which commands a renderer is sent as views move over a scatter, and as it and its ground are edited.
#include <gmock/gmock.h>

#include <glm/packing.hpp>
#include <thread>

#include "asset/terrain/brush.h"
#include "base/field_io.h"
#include "scene/assets/shape_model.h"
#include "scene/components/light.h"
#include "scene/scatter/placement.h"
#include "scene/sync/scene_sync.h"
#include "scene/terrain/terrain.h"
#include "support/commands.h"
#include "support/refusal.h"

namespace oriel::scene {
namespace {

using test::only;
using testing::IsEmpty;
using testing::SizeIs;

constexpr std::int64_t plenty = 1 << 30;
constexpr double cell_metres = 32;  // with the rules below

template <class Component>
Component parsed(std::string_view json) {
    Component component;
    read_fields(table_of<Component>(), &component, json, "the test");
    return component;
}

template <class Item>
std::string text_from(std::span<Item> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

class ScatterStreaming : public testing::Test {
protected:
    using Picture = std::multiset<std::string>;

    ScatterStreaming() { apply(); }

    void apply() {
        const std::shared_ptr<const Scatter> before = scatter_of(*world, entity);
        world->set_landform(entity, std::make_shared<const Scatter>(rules, "the test", ScatterSources{}, before.get()));
    }

    void apply(std::string_view modifier) {
        rules.modifiers.push_back(parsed<ModifierEntry>(modifier));
        apply();
    }

    /// One frame, as a renderer that checks the contracts of the commands.
    std::vector<Command> frame(bool waits, std::int64_t budget = plenty) {
        std::vector<StreamingView> views;
        views.reserve(eyes.size());
        for (const dvec3& eye : eyes) views.push_back({{.eye = eye}});
        StreamingStep step{.views = views, .waits = waits, .budget_bytes = budget};
        scene_sync.send(std::vector(views.size(), world), SceneSync::Motion::nothing, &step);
        pending = step.pending;
        std::vector<Command> commands = scene_sync.take_commands();
        for (const Command& command : commands) std::visit([&](const auto& one) { take(one); }, command);
        return commands;
    }

    /// Real-time frames, until nothing is pending.
    std::vector<Command> catch_up() {
        std::vector<Command> all;
        do {
            std::ranges::move(frame(false), std::back_inserter(all));
            std::this_thread::yield();
        } while (pending > 0);
        return all;
    }

    /// The bytes of each resident batch.
    Picture picture() const {
        Picture all;
        for (const auto& [id, added] : batches) {
            const ScatterBatch& batch = *added.batch;
            all.insert(text_from(std::span(&batch.origin, 1)) + text_from(std::span(batch.instances)) +
                       text_from(std::span(batch.runs)));
        }
        return all;
    }

    /// A still must show what a new renderer would.
    void expect_as_if_fresh() {
        frame(true);
        const Picture shown = picture();
        SceneSync other;
        const auto kept = std::exchange(batches, {});
        std::vector<StreamingView> views = {{{.eye = eyes.front()}}};
        StreamingStep step{.views = views, .waits = true};
        other.send(std::vector{world}, SceneSync::Motion::nothing, &step);
        for (const auto& added : only<command::AddScatter>(other.take_commands())) batches[added.id] = added;
        EXPECT_TRUE(picture() == shown);
        batches = kept;
    }

    std::size_t instance_count(const dvec3& center = dvec3(0), double radius = 1e30) const {
        std::size_t count = 0;
        for (const auto& [id, added] : batches) {
            for (const ScatterInstance& one : added.batch->instances) {
                count += glm::distance(added.batch->origin + dvec3(one.position), center) < radius ? 1 : 0;
            }
        }
        return count;
    }

    /// Some cells are made again, each near the point.
    static void expect_remade_near(const std::vector<Command>& commands, const dvec2& point) {
        const auto added = only<command::AddScatter>(commands);
        EXPECT_THAT(added, SizeIs(testing::AllOf(testing::Ge(1), testing::Le(4))));
        EXPECT_THAT(only<command::RemoveScatter>(commands), SizeIs(added.size()));
        for (const auto& one : added) EXPECT_LT(glm::distance(on_plane(one.batch->origin), point), cell_metres);
    }

    uint add_terrain() {
        const uint ground = world->create();
        world->move(ground).position = {10, 0, -20};
        const auto entry =
            parsed<TerrainComponent>(R"({"size": [512, 512], "flat_resolution": [257, 257], "layers": [{}]})");
        world->set_landform(ground, TerrainForm::load(entry, "the test", {}, {}));
        return ground;
    }

    std::shared_ptr<World> world = std::make_shared<World>();
    uint entity = world->create();
    ScatterComponent rules = parsed<ScatterComponent>(R"({"size": [1e6, 1e6],
        "genera": [{"shape": {"size": [1, 5, 2]}, "distance": 100}, {"shape": {}, "distance": 60, "material": {}}],
        "modifiers": [{"offset": {}}, {"rotation": {"tilt": 40}}, {"scale": {}}]})");
    std::vector<dvec3> eyes = {dvec3(0)};
    SceneSync scene_sync;
    uint pending = 0;
    std::map<ScatterId, command::AddScatter> batches;
    std::map<ScatterModelId, ScatterModel> genera;

private:
    void take(const auto& /*other*/) {}
    void take(const command::AddScatterModel& added) { genera[added.id] = added.genus; }
    void take(const command::RemoveScatter& removed) { EXPECT_EQ(batches.erase(removed.id), 1); }
    void take(const command::RemoveScatterModel& removed) {
        EXPECT_EQ(genera.erase(removed.id), 1);
        for (const auto& [id, added] : batches) EXPECT_EQ(std::ranges::count(added.genera, removed.id), 0);
    }
    void take(const command::AddScatter& added) {
        EXPECT_TRUE(batches.emplace(added.id, added).second);
        for (const ScatterModelId genus : added.genera) EXPECT_TRUE(genera.contains(genus));
    }
};

TEST_F(ScatterStreaming, AStillHasAllWithinTheDrawDistanceOfEachViewAndLittleElse) {
    eyes = {{5, 0, 7}, {-4e5, 0, 3e5}};
    frame(true, 0);
    EXPECT_EQ(pending, 0);
    for (const dvec3& eye : eyes) EXPECT_NEAR(double(instance_count(eye, 100)), std::numbers::pi * 1e4, 50);
    EXPECT_LT(double(instance_count()), 2 * 1.7 * std::numbers::pi * 1e4);
    EXPECT_THAT(frame(true), IsEmpty());
}

TEST_F(ScatterStreaming, RunsAreFullAndCompactAndHoldTheirModels) {
    frame(true);
    double area = 0;
    for (const auto& [id, added] : batches) {
        uint next = 0;
        uint partial = 0;
        for (const ScatterBatch::Run& run : added.batch->runs) {
            ASSERT_EQ(std::exchange(next, run.first + run.count), run.first);
            partial += run.count != scatter_run_capacity ? 1 : 0;
            Box tight;
            Box origins;
            for (const ScatterInstance& one : std::span(added.batch->instances).subspan(run.first, run.count)) {
                const vec4 turn(glm::unpackSnorm2x16(one.rotation.x), glm::unpackSnorm2x16(one.rotation.y));
                const dvec3 half = run.genus == 0 ? dvec3(0.5, 2.5, 1) : dvec3(0.5);
                tight.add(transformed({-half, half},
                                      LocalTransform{one.position, glm::normalize(turn), dvec3(one.scale)}.matrix()));
                origins.add(dvec3(one.position));
            }
            for (const dvec3& slack : {tight.min - dvec3(run.low), dvec3(run.high) - tight.max}) {
                ASSERT_TRUE(glm::all(glm::greaterThanEqual(slack, dvec3(0))) && glm::length(slack) < 0.02);
            }
            area += 4 * origins.half_size().x * origins.half_size().z;
        }
        ASSERT_EQ(next, added.batch->instances.size());
        ASSERT_LE(partial, 2);
    }
    // Each of the two genera covers the ground once.
    EXPECT_LT(area / (2 * double(instance_count())), 1.6);
}

TEST_F(ScatterStreaming, BatchesHoldWhatIsListedAlsoFarFromTheOrigin) {
    rules.size = {40, 40};
    apply(R"({"tint": {"from": [0, 1, 0.3]}})");
    for (const char* data : {R"({"data": {}})", R"({"data": {"index": 1}})", R"({"data": {"index": 3}})"}) apply(data);
    eyes[0] = world->move(entity).position = {-7e9, 300, 2e10};
    frame(true);
    const Placement placement(scatter_of(*world, entity), eyes[0], 4);
    const Candidates listed = instances_in(*world, placement, {eyes[0] - 99.0, eyes[0] + 99.0});
    ASSERT_EQ(listed.size(), 1600);
    ASSERT_EQ(instance_count(), 1600);
    for (const auto& [id, added] : batches) {
        for (const ScatterBatch::Run& run : added.batch->runs) {
            for (const ScatterInstance& one : std::span(added.batch->instances).subspan(run.first, run.count)) {
                const dvec3 position = added.batch->origin + dvec3(one.position);
                std::size_t i = 0;
                while (i < listed.size() &&
                       glm::distance(dvec3(listed.x[i], listed.y[i], listed.z[i]), position) > 1e-4)
                    ++i;
                ASSERT_LT(i, listed.size());
                const vec3 root = glm::unpackUnorm4x8(one.tint);
                const vec4 turn(glm::unpackSnorm2x16(one.rotation.x), glm::unpackSnorm2x16(one.rotation.y));
                const auto at = [&](const auto& parts) {
                    return vec4(parts[0][i], parts[1][i], parts[2][i], parts.back()[i]);
                };
                ASSERT_EQ(run.genus, listed.genus[i]);
                ASSERT_EQ(one.scale, listed.scale[i]);
                ASSERT_LT(glm::distance(turn, at(listed.rotation)), 4e-5);
                ASSERT_LT(glm::distance(root * root, vec3(at(listed.tint))), 0.007);
                ASSERT_LT(glm::distance(glm::unpackUnorm4x8(one.data), at(listed.data)), 0.004);
            }
        }
    }
}

TEST_F(ScatterStreaming, ALongFlightStaysFlatAndReturnsToTheSameInstances) {
    frame(true);
    const Picture home = picture();
    catch_up();
    const std::size_t at_rest = batches.size();
    for (int step = 0; step < 400; ++step) {
        eyes[0] += dvec3(11, 0, -7);
        step % 4 == 0 ? catch_up() : frame(false);
        ASSERT_LT(double(batches.size()), 1.3 * double(at_rest));
        ASSERT_LT(double(uint(batches.rbegin()->first)), 1.3 * double(at_rest));
    }
    EXPECT_THAT(genera, SizeIs(2));
    eyes[0] = dvec3(0);
    catch_up();
    EXPECT_TRUE(std::ranges::includes(picture(), home));
    frame(true);
    EXPECT_TRUE(picture() == home);
}

TEST_F(ScatterStreaming, ASwayingEyeStreamsNothing) {
    for (int round = 0; round < 3; ++round) {
        for (const double x : {-5.0, 5.0}) {
            eyes[0].x = x;
            const std::size_t count = catch_up().size();
            EXPECT_EQ(count == 0, round > 0);
        }
    }
}

TEST_F(ScatterStreaming, FramesKeepToTheirBudgetAndSendTheNearestFirst) {
    for (int round = 0; round < 20; ++round) EXPECT_THAT(only<command::AddScatter>(frame(false, 0)), IsEmpty());
    const uint wanted = pending;
    std::vector<double> distances;
    while (pending > 0) {
        const auto added = only<command::AddScatter>(frame(false, 40000));  // a cell takes 33,000
        ASSERT_LE(added.size(), 2);
        for (const auto& one : added) distances.push_back(glm::length(one.batch->origin));
        std::this_thread::yield();
    }
    ASSERT_THAT(distances, SizeIs(wanted));
    const auto median = [](std::span<double> some) {
        std::ranges::sort(some);
        return some[some.size() / 2];
    };
    EXPECT_LT(median(std::span(distances).first(12)), 0.6 * median(std::span(distances).last(12)));
}

TEST_F(ScatterStreaming, CellsThatAreNoLongerWantedAreNeverSent) {
    frame(false, 0);
    eyes[0].x = 5000;
    for (const auto& added : only<command::AddScatter>(catch_up())) EXPECT_GT(added.batch->origin.x, 4800);
    EXPECT_THAT(batches, testing::Not(IsEmpty()));
}

TEST_F(ScatterStreaming, SculptingRemakesOnlyTheCellsTouchedAndKeepsTheOldMeanwhile) {
    const uint ground = add_terrain();
    apply(R"({"sample": {}})");
    catch_up();
    const Picture before = picture();
    TerrainData data = *terrain_of(*world, ground)->data();
    raise(data, {{40, -30}, 5, 0, 1}, 3);
    world->set_landform(ground, terrain_of(*world, ground)->with(std::move(data)));
    frame(false, 0);
    EXPECT_TRUE(picture() == before);
    expect_remade_near(catch_up(), {50, -50});
    EXPECT_FALSE(picture() == before);
    expect_as_if_fresh();
    world->move(ground).position.y = 1;
    expect_as_if_fresh();
    world->destroy(ground);
    frame(true);
    EXPECT_THAT(batches, IsEmpty());
}

TEST_F(ScatterStreaming, OnlyTheNamedMeshesRemakeCells) {
    add_terrain();
    const auto red = std::make_shared<MaterialAsset>(MaterialData{.base_color = {1, 0, 0, 1}});
    const auto add_box = [&](std::string_view name) {
        const uint box = world->create(name);
        world->set_mesh_renderer(box, MeshRenderer{make_shape_model({.size = vec3(6)}, Detail::source_only), red});
        world->move(box).position = {48, 0, 48};
        return box;
    };
    const uint rock = add_box("rock");
    const uint walker = add_box("walker");
    apply(R"({"sample": {"meshes": "rock", "color": 1}})");
    frame(true);
    world->move(walker).position = {-48, 0, 16};
    EXPECT_THAT(only<command::AddScatter>(frame(true)), IsEmpty());
    world->move(rock).position.x = 50;
    expect_remade_near(frame(true), {48, 48});
    red->set(MaterialData{}, {});
    announce_update(red.get());
    expect_remade_near(frame(true), {48, 48});
    world->set_name(walker, "rock");
    expect_remade_near(frame(true), {-48, 16});
    world->destroy(rock);
    expect_remade_near(frame(true), {48, 48});
    expect_as_if_fresh();
}

TEST_F(ScatterStreaming, AnExclusionRemakesOnlyTheCellsUnderIt) {
    catch_up();
    rules.modifiers.insert(rules.modifiers.begin(),
                           parsed<ModifierEntry>(R"({"exclude": {"center": [30, 64], "radius": 4}})"));
    apply();
    expect_remade_near(catch_up(), {30, 64});
    apply(R"({"exclude": {"center": [-50, 0], "radius": 4, "fade": 4}})");
    expect_remade_near(catch_up(), {-50, 0});
    rules.modifiers.erase(rules.modifiers.begin());
    apply();
    expect_remade_near(catch_up(), {30, 64});
    expect_as_if_fresh();
}

TEST_F(ScatterStreaming, WindDistancesAndMaterialsRemakeNoCell) {
    catch_up();
    rules.wind = {.strength = 0.1f, .direction = 90};
    rules.genera[1].distance = 80;
    rules.genera[0].material = MaterialComponent{.roughness = 0};
    apply();
    world->set_casts_shadows(entity, false);
    const std::vector<Command> commands = frame(false);
    EXPECT_EQ(pending, 0);
    EXPECT_THAT(only<command::AddScatter>(commands), IsEmpty());
    EXPECT_THAT(only<command::RemoveScatter>(commands), IsEmpty());
    const ScatterModel& genus = genera.at(ScatterModelId(1));
    EXPECT_EQ(genus.shrinking, vec2(68, 80));
    EXPECT_LT(glm::distance(genus.lean, vec2(0, -0.1f)), 1e-6);
    EXPECT_FALSE(genus.casts_shadows);

    const Picture near = picture();
    rules.genera[0].distance = 300;
    apply();
    EXPECT_THAT(only<command::RemoveScatter>(catch_up()), IsEmpty());
    EXPECT_TRUE(std::ranges::includes(picture(), near));
    expect_as_if_fresh();
}

TEST_F(ScatterStreaming, OtherRulesOrModelsKeepTheOldInstancesUntilTheNewAreReady) {
    const std::vector<std::function<void()>> edits = {
        [&] { rules.seed = 1; }, [&] { rules.density = 0.7; }, [&] { rules.genera[1].shape->size.y = 9; },
        [&] { rules.genera.pop_back(); }, [&] { world->move(entity).position.y = 3; }};
    for (const auto& edit : edits) {
        catch_up();
        const Picture before = picture();
        edit();
        apply();
        do {
            frame(false, 1);
            ASSERT_GT(double(instance_count(dvec3(0), 100)), 0.69 * std::numbers::pi * 1e4);
        } while (pending > 0);
        EXPECT_FALSE(picture() == before);
        EXPECT_THAT(genera, SizeIs(rules.genera.size()));
        expect_as_if_fresh();
    }
}

TEST_F(ScatterStreaming, AMovedAreaRemakesOnlyItsRimAndAHiddenOneLeavesNothing) {
    rules.size = {150, 150};
    apply();
    frame(true);
    world->move(entity).position.x = 3;
    for (const auto& added : only<command::AddScatter>(frame(true))) EXPECT_GT(std::abs(added.batch->origin.x), 64);
    expect_as_if_fresh();
    const Picture shown = picture();
    world->set_visible(entity, false);
    frame(true);
    EXPECT_THAT(batches, IsEmpty());
    EXPECT_THAT(genera, IsEmpty());
    world->set_visible(entity, true);
    frame(true);
    EXPECT_TRUE(picture() == shown);
}

TEST_F(ScatterStreaming, AuthoredLevelsTakeTurnsAndFollowUpdates) {
    rules.genera = {parsed<GenusComponent>(R"({"distance": 90, "material": {}, "lods": [
        {"shape": {"type": "sphere"}, "distance": 10}, {"shape": {"type": "cylinder"}, "distance": 40}, {"shape": {}}]})")};
    apply();
    frame(true);
    std::vector<vec2> distances;
    for (const ScatterModel::MeshPart& part : genera.at(ScatterModelId(0)).parts) distances.push_back(part.distances);
    EXPECT_THAT(distances, testing::ElementsAre(vec2(0, 10), vec2(10, 40), vec2(40, 90)));

    const MeshRenderer mesh_renderer = scatter_of(*world, entity)->mesh_renderers[0][2];
    const MaterialId opaque = genera.at(ScatterModelId(0)).parts[0].material;
    std::const_pointer_cast<MaterialAsset>(mesh_renderer.material)->set({.alpha_masked = true}, {});
    announce_update(mesh_renderer.material.get());
    EXPECT_THAT(only<command::AddScatter>(frame(true)), IsEmpty());
    EXPECT_NE(genera.at(ScatterModelId(0)).parts[0].material, opaque);

    std::const_pointer_cast<ModelAsset>(mesh_renderer.model)->flat =
        make_shape_model({.size = vec3(20)}, Detail::source_only)->flat;
    announce_update(mesh_renderer.model.get());
    frame(true);
    EXPECT_THAT(genera, SizeIs(1));
    EXPECT_GT(batches.begin()->second.batch->runs.front().high.y, 10);
}

TEST_F(ScatterStreaming, LampsAreDisturbedByNewCellsAndByWind) {
    world->set_component(world->create(), component::Light{{.range = 5}});
    EXPECT_THAT(only<command::DisturbLights>(catch_up()), testing::Not(IsEmpty()));
    world->set_time(1);
    EXPECT_THAT(only<command::DisturbLights>(frame(false)), IsEmpty());
    rules.wind.strength = 0.1f;
    apply();
    frame(false);
    world->set_time(2);
    EXPECT_THAT(only<command::DisturbLights>(frame(false)), SizeIs(1));
}

TEST_F(ScatterStreaming, TooManyViewsAreRefusedWithTheirCountAndTheNextFrameIsWhole) {
    rules.genera[0].distance = 2000;
    apply();
    for (int view = 1; view < 40; ++view) eyes.emplace_back(view * 5000, 0, 0);
    EXPECT_THAT(test::refusal_of([&] { frame(false); }), testing::HasSubstr("or more candidates"));
    rules.genera[0].distance = 100;
    apply();
    eyes.resize(1);
    expect_as_if_fresh();
}

}  // namespace
}  // namespace oriel::scene
