// Entities and queries through the public API, without a device.
#include <gmock/gmock.h>

#include <random>

#include "live/shapes.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

using std::numbers::pi;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

MATCHER_P3(is_at, x, y, z, "") {
    *result_listener << arg.x << ", " << arg.y << ", " << arg.z;
    return std::hypot(arg.x - x, arg.y - y, arg.z - z) < 1e-6;
}

TEST(Entities, ChildrenFollowTheirParentsInDoubles) {
    Scene scene;
    Entity parent = scene.create().set_transform({{6378137.123, 0, 0}, turn_about_y(pi / 2), {2, 2, 2}});
    Entity child = scene.create().set_position({1, 0, 0}).set_parent(parent).set_camera(Camera{});
    EXPECT_THAT(child.world_position(), is_at(6378137.123, 0, -2));
    EXPECT_THAT(child.camera().value().forward(), is_at(-1, 0, 0));
    parent.set_position({0, 5, 0});
    EXPECT_THAT(child.world_position(), is_at(0, 5, -2));
    EXPECT_THAT(parent.children(), ElementsAre(child));
    EXPECT_THAT(child.set_parent({}).world_position(), is_at(1, 0, 0));
    EXPECT_THAT(scene.roots(), ElementsAre(parent, child));
}

TEST(Entities, AChainOfAHundredThousandIsMovedAndDestroyed) {
    Scene scene;
    Entity root = scene.create();
    Entity tip = root;
    for (int i = 0; i < 100'000; ++i) tip = scene.create().set_position({1, 0, 0}).set_parent(tip);
    root.set_position({0, 1, 0});
    EXPECT_THAT(tip.world_position(), is_at(100'000, 1, 0));
    EXPECT_THAT(refusal_of([&] { root.set_parent(tip); }), HasSubstr("its own descendant"));
    root.destroy();
    EXPECT_EQ(scene.entity_count(), 0);
}

TEST(Entities, AStaleHandleIsAnErrorThoughItsPlaceIsTakenAgain) {
    std::optional<Scene> scene = Scene();
    Entity parent = scene->create();
    Entity child = scene->create().set_parent(parent);
    parent.destroy();
    Entity heir = scene->create("heir");
    EXPECT_FALSE(parent.alive() || child.alive() || Entity().alive());
    EXPECT_NE(heir, parent);
    EXPECT_THAT(refusal_of([&] { parent.set_position({}); }), HasSubstr("the entity has been destroyed"));
    EXPECT_THAT(refusal_of([&] { heir.set_parent(child); }), HasSubstr("stale"));
    EXPECT_THAT(refusal_of([&] { heir.set_parent(Scene().create()); }), HasSubstr("another scene"));
    EXPECT_THAT(refusal_of([&] { Entity().name(); }), HasSubstr("empty"));

    Mesh mesh = Mesh::box();
    mesh.release();
    EXPECT_THAT(refusal_of([&] { heir.set_mesh(mesh); }), HasSubstr("the mesh handle is empty"));
    EXPECT_THAT(refusal_of([&] { heir.set_mesh(Mesh::box(), Material()); }), HasSubstr("the material handle is empty"));
    scene.reset();
    EXPECT_THAT(refusal_of([&] { heir.name(); }), HasSubstr("its scene has been destroyed"));
}

TEST(Entities, BadValuesAreNamedAndChangeNothing) {
    Scene scene;
    Entity entity = scene.create("crate").set_position({1, 2, 3});
    const auto mesh = [](const MeshArrays& arrays) { return [=] { Mesh::create(arrays); }; };
    const std::vector<std::pair<std::function<void()>, const char*>> cases = {
        {[&] { entity.set_position({NAN, 0, 0}); }, "the position is (nan"},
        {[&] { entity.set_transform({.rotation = {0, 90, 0, 0}}); }, "quaternion of length 1"},
        {[&] { entity.set_light(Light{.intensity = -1}); }, "the light's intensity is -1"},
        {[&] { entity.set_parameters({.tint = {2, 0, 0}}); }, "the tint is 2"},
        {[&] { entity.set_camera(Camera{.field_of_view = FieldOfView{}}); }, "camera is symmetric"},
        {[&] { entity.play("Run"); }, "\"crate\" has no mesh or model"},
        {[&] { scene.find("crat"); }, "did you mean \"crate\""},
        {[&] { scene.set_transforms(std::array{entity, entity}, std::array<Transform, 2>{}); }, "entity 1 of the list"},
        {[&] { scene.set_transforms(std::array{entity, Entity()}, std::array<Transform, 2>{}); },
         "entity 1 of the list"},
        {[] { Material::create({.roughness = 2}); }, "roughness is 2"},
        {[] { Texture::create({2, 2}, {1, 2, 3}); }, "needs 16 bytes"},
        {mesh({.positions = {0, 0}}), "not three a vertex"},
        {mesh({.positions = {0, 0, NAN}}), "value 2 of the mesh's positions"},
        {mesh({.positions = {0, 0, 0}, .indices = {0, 0, 1}}), "has the index 1"},
        {mesh({.positions = {0, 0, 0}, .uv0 = {0}}), "uv0 has 1 values"}};
    for (const auto& [action, message] : cases) EXPECT_THAT(refusal_of(action), HasSubstr(message));
    EXPECT_THAT(entity.world_position(), is_at(1, 2, 3));
    EXPECT_FALSE(entity.light());
}

TEST(Entities, BulkSettersEqualSingleCallsAndChangeAllOrNothing) {
    std::mt19937 dice(1);  // NOLINT(bugprone-random-generator-seed)
    const auto number = [&] { return std::uniform_real_distribution(-9.0, 9.0)(dice); };
    Scene scene, twin;
    const Mesh box = Mesh::box();
    std::vector<std::pair<Entity, Entity>> pairs;
    for (std::size_t i = 0; i < 9000; ++i) {
        auto [entity, other] = pairs.emplace_back(scene.create().set_mesh(box), twin.create().set_mesh(box));
        if (i % 7 != 6) continue;
        entity.set_parent(pairs[i / 2].first);
        other.set_parent(pairs[i / 2].second);
    }
    const auto expect_twins = [&] {
        for (const auto& [entity, other] : pairs) ASSERT_EQ(entity.world_matrix(), other.world_matrix());
        const Bounds region{{0, 0, 0}, {5, 5, 5}};
        EXPECT_EQ(scene.query_box(region).size(), twin.query_box(region).size());
    };
    for (int round = 0; round < 4; ++round) {
        std::vector<Entity> entities;
        std::vector<Transform> transforms;
        std::vector<Vec3> vectors;
        std::vector<Quaternion> rotations;
        for (auto& [entity, other] : std::span(pairs).first(8500)) {
            // An earlier single call must not win.
            for (Entity* each : {&entity, &other}) each->set_position({1, 2, 3});
            const double angle = number();
            entities.push_back(entity);
            vectors.push_back({number(), number(), number()});
            rotations.push_back({0, 1.01 * std::sin(angle), 0, 1.01 * std::cos(angle)});
            transforms.push_back({vectors.back(), rotations.back(), {number(), 1, 2}});
            if (round == 0) other.set_position(vectors.back());
            if (round == 1) other.set_rotation(rotations.back());
            if (round == 2) other.set_scale(vectors.back());
            if (round == 3) other.set_transform(transforms.back());
        }
        if (round == 0) scene.set_positions(entities, vectors);
        if (round == 1) scene.set_rotations(entities, rotations);
        if (round == 2) scene.set_scales(entities, vectors);
        if (round == 3) scene.set_transforms(entities, transforms);
        expect_twins();

        const auto refusal = [&] { return refusal_of([&] { scene.set_scales(entities, vectors); }); };
        entities[8400] = entities[7];
        EXPECT_THAT(refusal(), HasSubstr("entity 8400 of the list is in it twice"));
        entities[8300] = pairs[0].second;
        EXPECT_THAT(refusal(), HasSubstr("entity 8300 of the list: it belongs to another scene"));
        vectors[5000].y = NAN;
        EXPECT_THAT(refusal(), HasSubstr("entity 5000 of the list: the scale is"));
        vectors.pop_back();
        EXPECT_THAT(refusal(), HasSubstr("there are 8500 entities, but 8499 scales"));
        expect_twins();
        std::ranges::shuffle(pairs, dice);
    }
}

TEST(Entities, PosesCanBeReadBackAndGivenToOtherEntities) {
    const ScratchFolder folder;
    // A hand 2 m along a mirrored arm, which the clip lifts by 1 m in a second.
    const Model model =
        Model::load(folder.write("arm.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "arm", "scale": [-1, 1, 1], "children": [1]}, {"name": "hand", "translation": [2, 0, 0]}],
        "animations": [{"name": "lift", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
                        "samplers": [{"input": 0, "output": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 32}], "buffers": [{"byteLength": 32,
        "uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAACAPwAAAAA="}]})"),
                    {.cache_folder = {}});
    Scene scene;
    scene.set_time(100);
    Entity figure = scene.create().set_model(model).set_rotation(turn_about_y(pi / 2)).play("lift");
    scene.set_time(100.25);
    EXPECT_EQ(figure.model(), model);
    EXPECT_EQ(figure.animation().at(0).offset, -100);
    EXPECT_THAT(figure.node_transform("arm").position, is_at(0, 0.25, 0));
    EXPECT_THAT(figure.node_transform("hand").position, is_at(2, 0, 0));
    EXPECT_THAT(figure.morph_weights("hand"), IsEmpty());
    const Entity sword = scene.create().set_transform(to_transform(figure.node_matrix("hand")));
    EXPECT_THAT(sword.world_position(), is_at(0, 0.25, 2));
    EXPECT_THAT(sword.world_matrix(), testing::Pointwise(testing::DoubleNear(1e-9), figure.node_matrix("hand")));

    scene.save(folder / "a.json");
    Scene again = load(folder / "a.json");
    again.set_time(100.5);
    EXPECT_THAT(again.roots().front().node_transform("arm").position, is_at(0, 0.5, 0));
}

TEST(Queries, BoxesAndSpheresFindWhatAScanOfBoundsDoes) {
    std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed): a test repeats.
    std::uniform_real_distribution<double> around(-20, 20);
    const auto point = [&] { return Vec3{around(random), around(random), around(random)}; };
    Scene scene;
    const Mesh box = Mesh::box({1, 2, 3});
    std::vector<Entity> entities(2000);
    for (Entity& entity : entities) entity = scene.create().set_mesh(box).set_position(point());
    for (int round = 0; round < 30; ++round) {
        for (int i = 0; i < 100; ++i) {
            Entity& entity = entities[random() % entities.size()];
            entity.set_transform({point(), turn_about_y(around(random))}).set_visible(i % 10 != 0);
        }
        const Vec3 center = point();
        std::vector<Entity> in_box;
        std::vector<Entity> in_sphere;
        for (const Entity& entity : entities) {
            const auto [low, high] = entity.bounds().value();
            const auto gap = [](double at, double from, double to) { return std::abs(at - std::clamp(at, from, to)); };
            const Vec3 gaps{gap(center.x, low.x, high.x), gap(center.y, low.y, high.y), gap(center.z, low.z, high.z)};
            if (entity.visible() && std::max({gaps.x, gaps.y, gaps.z}) <= 6) in_box.push_back(entity);
            if (entity.visible() && std::hypot(gaps.x, gaps.y, gaps.z) <= 6) in_sphere.push_back(entity);
        }
        ASSERT_THAT(in_sphere, testing::Not(IsEmpty()));
        EXPECT_EQ(scene.query_sphere(center, 6), in_sphere);
        EXPECT_EQ(
            scene.query_box({{center.x - 6, center.y - 6, center.z - 6}, {center.x + 6, center.y + 6, center.z + 6}}),
            in_box);
    }
}

TEST(Queries, LightsKnowWhatTheyTouch) {
    Scene scene;
    Entity lamp = scene.create().set_light(Light{.range = 3});
    const Entity spot = scene.create().set_light(Light{.type = LightType::spot, .outer_cone_radians = 0.2f});
    const Entity sun = scene.create().set_light(Light{.type = LightType::directional});
    const Entity near = scene.create().set_mesh(Mesh::box()).set_position({3.4, 0, 0});
    const Entity ahead = scene.create().set_mesh(Mesh::box()).set_position({0, 0, -50});
    EXPECT_THAT(near.touching_lights(), ElementsAre(lamp, sun));
    EXPECT_THAT(spot.lit_entities(), ElementsAre(ahead));
    EXPECT_THAT(scene.query_sphere({0, 0, 3.5}, 1), ElementsAre(lamp, sun));
    lamp.set_position({0, 0, -48});
    EXPECT_THAT(ahead.touching_lights(), ElementsAre(lamp, spot, sun));
    EXPECT_THAT(lamp.set_visible(false).lit_entities(), IsEmpty());
}

TEST(Queries, RaysMeetASphereWhereItsEquationSays) {
    Scene scene;
    const Vec3 center{6378137, 2, 3};
    const Entity ball = scene.create().set_mesh(Mesh::sphere(1, 128)).set_position(center).set_scale({-2, 2, 2});
    scene.create().set_mesh(Mesh::plane(50, 50)).set_position({center.x, -1, 0}).set_scale({1, 0, 1});
    for (const double aside : {0.0, 0.5, 1.5}) {
        const RayHit hit = scene.cast_ray({{center.x + aside, 12, 3}, {0, -5, 0}}).value();
        const double height = std::sqrt(4 - aside * aside);
        EXPECT_EQ(hit.entity, ball);
        EXPECT_NEAR(hit.distance, 10 - height, 2e-3);
        EXPECT_NEAR(hit.normal.y, height / 2, 0.02);
    }
    EXPECT_THAT(scene.cast_ray({{center.x + 2.1, 12, 3}, {0, -1, 0}}).value().position, is_at(center.x + 2.1, -1, 3));
    EXPECT_NEAR(scene.cast_ray({center, {0, 1, 0}}).value().normal.y, -1, 1e-3);
    EXPECT_FALSE(scene.cast_ray({{center.x, 12, 3}, {0, -1, 0}, 7.9}));
    EXPECT_FALSE(scene.cast_ray({{center.x, 12, 3}, {0, 1, 0}}));
}

}  // namespace
}  // namespace oriel::test
