#include "asset/generate/shapes.h"
#include "rays/casting.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

constexpr double earth_radius = 6'378'000;
const Ray down_the_z_axis{{0.1, 0.2, 5}, {0, 0, -1}};

std::vector<std::string> fitting_passes(const Statistics& statistics) {
    std::vector<std::string> names;
    for (const char* name : {"rays.triangles", "rays.instances", "rays.refit"}) {
        if (std::ranges::count(statistics.passes, name, &PassTime::name) > 0) names.emplace_back(name);
    }
    return names;
}

TEST(Rays, NoneEscapesAClosedMeshThroughAVertexOrAnEdgeAtAnyScaleOrPlace) {
    const MeshData ball = make_sphere(1, 24);
    const Mesh mesh = Mesh::sphere(1, 24);
    for (const auto& [scale, distance] : {std::pair(1.0, 0.0), {1e-5, 0.0}, {1e5, 0.0}, {0.01, earth_radius}}) {
        const dvec3 center = dvec3(0.6, 0.64, -0.48) * distance;
        Scene scene;
        scene.create().set_mesh(mesh).set_position(plain(center)).set_scale({scale, scale, scale});
        std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed)
        std::vector<Ray> rays;
        std::vector<double> distances;
        for (std::size_t i = 0; i < ball.indices.size(); ++i) {
            const dvec3 corner = ball.positions[ball.indices[i]];
            const dvec3 next = ball.positions[ball.indices[i / 3 * 3 + (i + 1) % 3]];
            for (const dvec3& target : {corner, (corner + next) / 2.0}) {
                for (const dvec3& start : {dvec3(0), random_point(random, 0.5)}) {
                    rays.push_back({plain(center + start * scale), plain(target - start)});
                    distances.push_back(glm::distance(target, start) * scale);
                }
            }
        }
        const std::vector<Hit> hits = cast(scene, rays);
        for (std::size_t i = 0; i < hits.size(); ++i) {
            ASSERT_NEAR(hits[i].distance, distances[i], 1e-3 * scale) << "ray " << i << " at scale " << scale;
        }
    }
}

TEST(Rays, GiveTheDistanceTheNormalOnTheirSideAndTheIdAndEndAtTheirLength) {
    Scene scene;
    const Entity box = scene.create().set_mesh(Mesh::box({2, 2, 2}));
    const std::vector<Hit> hits =
        cast(scene, {down_the_z_axis, {{}, {7, 0, 0}}, {{0, 0, 5}, {0, 0, -1}, 3.9}, {{0, 0, 5}, {0, 0, 1}}});
    EXPECT_FLOAT_EQ(hits[0].distance, 4);
    EXPECT_EQ(hits[0].normal, vec3(0, 0, 1));
    EXPECT_EQ(scene.object(hits[0].id).value_or(SceneObject{}).owner, box);
    EXPECT_FLOAT_EQ(hits[1].distance, 1);
    EXPECT_EQ(hits[1].normal, vec3(-1, 0, 0));
    for (const Hit& miss : {hits[2], hits[3], cast_one(Scene(), down_the_z_axis)}) {
        EXPECT_EQ(std::tuple(miss.distance, miss.normal, miss.id), std::tuple(INFINITY, vec3(0), 0u));
    }
}

TEST(Rays, MeetTheLaterOfCoincidentSurfacesAsAStillShowsIt) {
    Scene scene;
    const Mesh box = Mesh::box();
    for (int copy = 0; copy < 20; ++copy) scene.create().set_mesh(box);
    const Pictures seen = draw({scene, {.position = {0, 0, 5}}, {9, 9}});
    EXPECT_EQ(seen.ids[40], 20u);
    for (const Hit& hit : cast(scene, {down_the_z_axis, {{5, 0.1, 0.2}, {-1, 0, 0}}, {{}, {1, 2, 3}}}))
        EXPECT_EQ(hit.id, 20u);
}

TEST(Rays, FollowEveryChangeOfTheirSceneAndOfNoOther) {
    Scene scene;
    Scene other;
    Mesh mesh = Mesh::box();
    Entity box = scene.create().set_mesh(mesh);
    other.create().set_mesh(Mesh::box({2, 2, 2}));
    const auto distance = [&] {
        EXPECT_FLOAT_EQ(cast_one(other, down_the_z_axis).distance, 4);
        return cast_one(scene, down_the_z_axis).distance;
    };
    EXPECT_FLOAT_EQ(distance(), 4.5);
    box.set_position({0, 0, 1});
    EXPECT_FLOAT_EQ(distance(), 3.5);
    mesh.update({.positions = {-9, -9, 2, 9, -9, 2, 0, 9, 2}});
    EXPECT_FLOAT_EQ(distance(), 2);
    Entity nearer = scene.create().set_mesh(Mesh::box()).set_position({0, 0, 4});
    EXPECT_FLOAT_EQ(distance(), 0.5);
    nearer.set_material(Material::create({.base_color = {1, 1, 1, 0.2f}, .alpha_cutoff = 0.5f}));
    EXPECT_FLOAT_EQ(distance(), 2);
    nearer.destroy();
    box.set_visible(false);
    EXPECT_EQ(distance(), INFINITY);
    box.set_visible(true).set_scale({1, 1, 0});
    EXPECT_NEAR(distance(), 4, 1e-4) << "a flattened instance is still drawn";
}

// Instances with one transform share a tree.
TEST(Rays, TellThePartsOfOneShapeApartAndFollowThemWhenTheyPart) {
    Scene scene;
    Entity whole = scene.create();
    std::vector<Entity> parts;
    std::vector<Ray> rays;
    for (const float x : {0.0f, 2.0f, 4.0f}) {
        const Mesh mesh = Mesh::create({.positions = {x - 1, -1, x, x + 1, -1, x, x, 1, x}});
        parts.push_back(scene.create().set_mesh(mesh).set_parent(whole));
        rays.push_back({{x, 0, 9}, {0, 0, -1}});
    }
    const auto expect_distances = [&](const std::vector<float>& distances) {
        const std::vector<Hit> hits = cast(scene, rays);
        for (std::size_t i = 0; i < hits.size(); ++i) {
            EXPECT_FLOAT_EQ(hits[i].distance, distances[i]);
            if (std::isfinite(distances[i])) {
                EXPECT_EQ(scene.object(hits[i].id).value_or(SceneObject{}).owner, parts[i]);
            }
        }
    };
    expect_distances({9, 7, 5});
    whole.set_position({0, 0, 1});
    expect_distances({8, 6, 4});
    parts[0].set_visible(false);
    expect_distances({INFINITY, 6, 4});
    parts[0].set_visible(true);
    parts[1].set_position({0, 0, 3});
    expect_distances({8, 3, 4});
    whole.set_position({0, 0, 0});
    parts[2].destroy();
    expect_distances({9, 4, INFINITY});
}

TEST(Rays, TreesCostNothingUntilRaysNeedThemAndThenOnlyWhatChanged) {
    Scene scene;
    const Mesh mesh = Mesh::sphere(0.5, 8);
    Entity ball = scene.create().set_mesh(mesh);
    const auto passes = [&] {
        return fitting_passes(shared_engine().cast_rays(scene, {&down_the_z_axis, 1}).statistics);
    };
    EXPECT_THAT(
        fitting_passes(
            shared_engine().render_frame({scene, {}, {8, 8}}, Settings().set("lighting.mode", "direct")).statistics),
        testing::IsEmpty());
    EXPECT_THAT(passes(), testing::Contains("rays.triangles"));
    EXPECT_THAT(passes(), testing::IsEmpty());
    ball.set_position({1, 0, 0});
    EXPECT_THAT(passes(), testing::ElementsAre("rays.instances", "rays.refit"));
    expect_no_validation_messages();
}

TEST(Rays, AFaultyOneIsRefusedByItsIndex) {
    const auto refusal = [](const std::vector<Ray>& rays) { return refusal_of([&] { cast(Scene(), rays); }); };
    EXPECT_THAT(refusal({}), testing::HasSubstr("not 0"));
    EXPECT_THAT(refusal({{}, {{NAN, 0, 0}}}), testing::HasSubstr("ray 1: the origin"));
    EXPECT_THAT(refusal({{{}, {}}}), testing::HasSubstr("ray 0: the direction"));
    EXPECT_THAT(refusal({{{}, {1, 0, 0}, -1}}), testing::HasSubstr("ray 0: the length"));
}

}  // namespace
}  // namespace oriel::test
