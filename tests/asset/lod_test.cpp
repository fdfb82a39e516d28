#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <tbb/task_arena.h>

#include <glm/gtc/quaternion.hpp>
#include <numbers>
#include <random>
#include <set>

#include "asset/cook/cluster/build.h"
#include "asset/cook/opacity.h"
#include "asset/generate/shapes.h"
#include "asset/import/model_file.h"
#include "support/cluster_cut.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

using Random = std::mt19937;

float between(Random& random, float low, float high) {
    return std::uniform_real_distribution(low, high)(random);
}

vec3 random_point(Random& random) {
    return {between(random, -1, 1), between(random, -1, 1), between(random, -1, 1)};
}

/// A sealed, lumpy ball, on a grid that clusters hold exactly.
MeshData lumpy_ball(uint seed, uint segments) {
    Random random(seed);
    const vec3 waves = random_point(random) * 12.0f;
    MeshData mesh = make_sphere(1, segments);
    for (vec3& position : mesh.positions) {
        const vec3 bumps = glm::sin(position * waves);
        position = glm::round(position * (1 + 0.15f * bumps.x * bumps.y * bumps.z) * 65536.0f) / 65536.0f;
    }
    return mesh;
}

/// Every triangle with vertices of its own, as in a flat-shaded mesh or one with a texture chart for each face.
MeshData unshared(const MeshData& mesh, bool flat_normals, bool charts) {
    Random random(mesh.indices.size());
    MeshData soup;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        soup.indices.push_back(uint(i));
        soup.positions.push_back(mesh.positions[mesh.indices[i]]);
        soup.normals.push_back(flat_normals ? vec3(face_vector(mesh, i / 3)) : mesh.normals[mesh.indices[i]]);
        if (charts)
            soup.uv0.push_back(i % 3 == 0 ? vec2(random_point(random))
                                          : soup.uv0[i - i % 3] + vec2(i % 3 == 1, i % 3 == 2) / 200.0f);
    }
    return soup;
}

/// Copies of `part`, turned at random, all over the cube from -1 to 1.
MeshData scatter(const MeshData& part, uint count, uint seed) {
    Random random(seed);
    MeshData mesh;
    for (uint i = 0; i < count; ++i) {
        const vec3 place = random_point(random);
        const mat3 turn = glm::mat3_cast(glm::quat(random_point(random) * 10.0f));
        for (const uint index : part.indices) mesh.indices.push_back(uint(mesh.positions.size()) + index);
        for (const vec3 position : part.positions)
            mesh.positions.push_back(glm::round((place + turn * position) * 65536.0f) / 65536.0f);
        for (const vec3 normal : part.normals) mesh.normals.push_back(turn * normal);
        mesh.uv0.insert(mesh.uv0.end(), part.uv0.begin(), part.uv0.end());
    }
    return mesh;
}

MeshData any_mesh(uint seed) {
    switch (seed % 4) {
        case 0:
            return unshared(lumpy_ball(seed, 4 + seed / 4 % 40), false, true);
        case 1:
            return scatter(seed % 8 == 1 ? make_plane(vec2(0.05f)) : make_box(vec3(0.03f)), 1 + seed / 8 % 500, seed);
        default:
            return lumpy_ball(seed, 3 + seed / 4 % 70);
    }
}

/// The renderer's test, for a view with `pixels_per_unit` at a distance of 1 and one pixel of error.
ErrorTest view_from(vec3 eye, float pixels_per_unit) {
    return [=](vec4 sphere, float error) {
        return error * pixels_per_unit > std::max(glm::distance(eye, vec3(sphere)) - sphere.w, 0.01f);
    };
}

bool encloses(vec4 outer, vec4 inner) {
    return glm::distance(dvec3(outer), dvec3(inner)) + inner.w <= outer.w;
}

void check_invariants(const ClusterMesh& mesh) {
    std::set<std::array<float, 5>> groups;
    std::vector<int> parents(mesh.cluster_count);
    for (uint index = 0; index < mesh.node_count; ++index) {
        const ClusterNode node = node_at(mesh, index);
        RC_ASSERT(node.child_count >= 1u && node.child_count <= node_max_children);
        for (uint child = first_child(mesh, index); child < first_child(mesh, index) + node.child_count; ++child) {
            if (!node.is_leaf) {
                RC_ASSERT(node.lod_error >= node_at(mesh, child).lod_error);
                RC_ASSERT(encloses(node.lod_sphere, node_at(mesh, child).lod_sphere));
                continue;
            }
            ++parents[child];
            RC_ASSERT(node.lod_error > cluster_at(mesh, child).lod_error);
            RC_ASSERT(encloses(node.lod_sphere, cluster_at(mesh, child).lod_sphere));
        }
        if (!node.is_leaf) continue;
        groups.insert({node.lod_sphere.x, node.lod_sphere.y, node.lod_sphere.z, node.lod_sphere.w, node.lod_error});
        RC_ASSERT(encloses(mesh.coarsest.lod_sphere, node.lod_sphere));
        RC_ASSERT(node.lod_error == never_simplified || node.lod_error <= mesh.coarsest.lod_error);
    }
    for (uint index = 0; index < mesh.cluster_count; ++index) {
        const Cluster own = cluster_at(mesh, index);
        RC_ASSERT(parents[index] == 1 && own.index == index);
        RC_ASSERT((own.lod_error == 0) == (lod_level(own) == 0));
        const vec4 sphere = own.lod_sphere;
        RC_ASSERT(own.lod_error == 0 || groups.contains({sphere.x, sphere.y, sphere.z, sphere.w, own.lod_error}));
    }
    std::vector<uint> coarsest = cut(mesh, [&](vec4, float error) { return error > mesh.coarsest.lod_error; });
    std::ranges::sort(coarsest);
    RC_ASSERT(coarsest.size() == mesh.coarsest.cluster_count);
    RC_ASSERT(coarsest.front() == mesh.coarsest.first_cluster && coarsest.back() == mesh.cluster_count - 1);
}

uint any_seed() {
    return *rc::gen::resize(100, rc::gen::inRange(0u, 1'000'000u));
}

TEST(Lod, ErrorsAndSpheresGrowUpwardAndZeroErrorGivesTheSource) {
    EXPECT_TRUE(rc::check([] {
        const MeshData source = any_mesh(any_seed());
        const ClusterMesh mesh = build_clusters(source);
        check_invariants(mesh);
        RC_ASSERT(bool(sorted_triangles(decode(mesh, 0)) == sorted_triangles(source)));
    }));
}

TEST(Lod, ASealedMeshHasNoCracksAtAnyCut) {
    EXPECT_TRUE(rc::check([] {
        const uint seed = any_seed();
        const MeshData ball = lumpy_ball(seed, 40 + seed % 40);
        const ClusterMesh mesh = build_clusters(seed % 3 == 0 ? unshared(ball, seed % 2 == 0, true) : ball);
        Random random(seed);
        for (int view = 0; view < 6; ++view) {
            const MeshData drawn =
                decode(mesh, cut(mesh, view_from(random_point(random) * 3.0f, std::exp2(between(random, -2, 8)))));
            RC_ASSERT(!drawn.indices.empty());
            RC_ASSERT(open_edge_count(drawn) == 0u);
        }
    }));
}

TEST(Lod, ALargeMeshIsSealedAcrossLevelsAndTheSameOnAnyNumberOfThreads) {
    const MeshData source = lumpy_ball(5, 400);
    const ClusterMesh mesh = build_clusters(source);
    EXPECT_TRUE(mesh.words == tbb::task_arena(1).execute([&] { return build_clusters(source); }).words);
    EXPECT_NO_THROW(check_invariants(mesh));
    EXPECT_EQ(mesh.tree_depth, 2);
    const std::vector<uint> clusters = cut(mesh, view_from({0, 0, 1.2f}, 300));
    std::set<uint> levels;
    for (const uint cluster : clusters) levels.insert(lod_level(cluster_at(mesh, cluster)));
    EXPECT_GE(levels.size(), 3);
    EXPECT_EQ(open_edge_count(decode(mesh, clusters)), 0);
}

TEST(Lod, PrimitivesOfOneMeshStaySealedToEachOtherAndStillComeDownToOneCluster) {
    const MeshData ball = lumpy_ball(3, 100);
    std::vector<MeshData> bands(3, ball);
    for (MeshData& band : bands) band.indices.clear();
    for (std::size_t i = 0; i < ball.indices.size(); i += 3) {
        const float x = ball.positions[ball.indices[i]].x;
        std::vector<uint>& indices = bands[(x > -0.2f) + (x > 0.7f)].indices;
        indices.insert(indices.end(), &ball.indices[i], &ball.indices[i] + 3);
    }
    const std::vector<ClusterMesh> meshes = build_primitives(bands);
    for (const float allowed : {0.003f, 0.02f, 0.08f}) {  // the ball's box is more than 3.4 across
        MeshData whole;
        for (const ClusterMesh& mesh : meshes) {
            const MeshData part = decode(mesh, allowed);
            for (const uint index : part.indices) whole.indices.push_back(uint(whole.positions.size()) + index);
            whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
        }
        EXPECT_EQ(open_edge_count(whole), 0) << allowed;
        EXPECT_LT(whole.indices.size(), ball.indices.size() / (allowed > 0.01f ? 4 : 1));
    }
    for (const ClusterMesh& mesh : meshes) {
        EXPECT_EQ(mesh.coarsest.cluster_count, 1);
        EXPECT_NO_THROW(check_invariants(mesh));
    }
}

TEST(Lod, TheErrorCoversTheDistanceFromATrueSphere) {
    MeshData sphere = make_sphere(1, 200);
    sphere.uv0.clear();
    const ClusterMesh mesh = build_clusters(sphere);
    std::size_t previous = sphere.indices.size();
    for (const float allowed : {0.002f, 0.01f, 0.05f, 0.2f}) {
        const MeshData drawn = decode(mesh, allowed);
        EXPECT_LT(drawn.indices.size(), std::exchange(previous, drawn.indices.size()));
        for (std::size_t i = 0; i < drawn.indices.size(); i += 3) {
            const auto corner = [&](std::size_t number) { return drawn.positions[drawn.indices[i + number]]; };
            ASSERT_NEAR(glm::length(corner(0) + corner(1) + corner(2)) / 3, 1, 2 * allowed);
        }
    }
}

TEST(Lod, AwkwardMeshesComeDownToOneCluster) {
    const MeshData ball = lumpy_ball(2, 80);
    const std::pair<const char*, MeshData> meshes[] = {{"flat-shaded", unshared(ball, true, false)},
                                                       {"a chart for each face", unshared(ball, false, true)},
                                                       {"both", unshared(ball, true, true)},
                                                       {"loose boxes", scatter(make_box(vec3(0.02f)), 2000, 1)},
                                                       {"loose balls", scatter(make_sphere(0.03f, 8), 200, 1)},
                                                       {"loose cards", scatter(make_plane(vec2(0.02f)), 5000, 1)},
                                                       {"flat", make_plane(vec2(1), 100)}};
    for (const auto& [name, source] : meshes) {
        const ClusterMesh mesh = build_clusters(source);
        EXPECT_EQ(mesh.coarsest.cluster_count, 1) << name;
        EXPECT_LE(triangle_count(cluster_at(mesh, mesh.coarsest.first_cluster)), 32) << name;
    }
}

TEST(Lod, AMeshThatIsNoManifoldIsSimplifiedToo) {
    MeshData book;  // many pages on one edge, which no edge collapse may touch
    book.positions = {vec3(0), vec3(0, 1, 0)};
    for (uint page = 0; page < 2000; ++page) {
        book.positions.emplace_back(std::cos(page * 0.003), 0.5, std::sin(page * 0.003));
        book.indices.insert(book.indices.end(), {0, 1, page + 2});
    }
    const ClusterMesh mesh = build_clusters(book);
    EXPECT_LE(mesh.coarsest.cluster_count, 2);
    EXPECT_NO_THROW(check_invariants(mesh));
}

/// The share of the square from -1 to 1 that a mesh hides, seen along Z.
double hidden_share(const MeshData& mesh) {
    constexpr int side = 400;
    std::vector<bool> hidden(std::size_t{side} * side);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t number) {
            return (dvec2(mesh.positions[mesh.indices[i + number]]) + 1.0) * (side / 2.0);
        };
        const dvec2 a = corner(0), b = corner(1), c = corner(2);
        const ivec2 low = glm::max(glm::min(a, glm::min(b, c)), 0.0),
                    high = glm::min(glm::max(a, glm::max(b, c)), side - 1.0);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const auto left = [&](dvec2 from, dvec2 to) {
                    return (to.x - from.x) * (y - from.y) > (to.y - from.y) * (x - from.x);
                };
                if (left(a, b) == left(b, c) && left(b, c) == left(c, a)) hidden[y * side + x] = true;
            }
        }
    }
    return double(std::ranges::count(hidden, true)) / double(hidden.size());
}

TEST(Lod, FoliageKeepsItsCoveredArea) {
    const std::pair<const char*, MeshData> plants[] = {{"cards", scatter(make_plane(vec2(0.02f)), 8000, 1)},
                                                       {"blades", scatter(make_plane({0.004f, 0.2f}, 3), 3000, 2)},
                                                       {"twigs", scatter(make_cylinder(0.003f, 0.2f, 5), 2000, 3)}};
    for (const auto& [name, source] : plants) {
        const ClusterMesh mesh = build_clusters(source);
        const double expected = hidden_share(source);
        // The last of these is a pixel when the plant is 8 pixels tall.
        for (const float allowed : {0.01f, 0.03f, 0.1f, 0.25f}) {
            EXPECT_NEAR(hidden_share(decode(mesh, allowed)) / expected, 1, 0.12) << name << " at " << allowed;
        }
        EXPECT_LT(decode(mesh, 0.25f).indices.size(), source.indices.size() / 4) << name;
    }
}

TEST(Lod, EveryLevelOfABallCoversItsDisc) {
    const ClusterMesh mesh = build_clusters(make_sphere(0.5f, 64));
    for (const float allowed : {0.02f, 0.05f, 0.1f, 0.2f, 100.0f}) {
        const MeshData drawn = decode(mesh, allowed);
        // A convex body covers a quarter of its surface on average (Cauchy).
        EXPECT_NEAR(surface_area(drawn) / std::numbers::pi, 1, 0.1) << allowed;
    }
}

TEST(Lod, LeavesThatHideEachOtherCoverNoMoreOnceThinned) {
    MeshData crown = scatter(make_plane(vec2(0.15f)), 2000, 4);
    for (vec3& position : crown.positions) position /= 2;
    const auto mean_hidden_share = [](MeshData mesh) {
        Random random(1);  // NOLINT(bugprone-random-generator-seed): both meshes need the same views
        double sum = 0;
        for (int view = 0; view < 24; ++view) {
            const mat3 turn = glm::mat3_cast(glm::quat(random_point(random) * 10.0f));
            for (vec3& position : mesh.positions) position = turn * position;
            sum += hidden_share(mesh);
        }
        return sum / 24;
    };
    const ClusterMesh mesh = build_clusters(crown);
    const double expected = mean_hidden_share(crown);
    for (const float allowed : {0.2f, 0.5f, 1.0f, 100.0f}) {
        EXPECT_NEAR(mean_hidden_share(decode(mesh, allowed)) / expected, 1, 0.1) << allowed;
    }
}

TEST(Lod, OpacityIsTheShareOfTheAreaThatPassesTheAlphaTest) {
    const MeshData card = make_plane(vec2(1));
    MaterialData material;
    material.base_color_texture.texture = std::make_shared<TextureData>(
        TextureData{{.size = {4, 1}, .levels = {{0, 0, 0, 255, 0, 0, 0, 100, 0, 0, 0, 0, 0, 0, 0, 0}}}});
    EXPECT_EQ(measure_opacity(card, material), 1);
    material.alpha_masked = true;
    EXPECT_NEAR(measure_opacity(card, material), 0.25, 0.01);
    material.alpha_cutoff = 0.2f;
    EXPECT_NEAR(measure_opacity(card, material), 0.5, 0.01);
    material.base_color_texture.transform[0].x = 0.5f;
    EXPECT_NEAR(measure_opacity(card, material), 1, 0.01);
}

TEST(Lod, CanBeLeftOut) {
    const ClusterMesh mesh = build_clusters(make_sphere(), 0, Detail::source_only);
    EXPECT_EQ(mesh.coarsest.lod_error, 0);
    EXPECT_EQ(cut(mesh, [](vec4, float error) { return error > 1e6; }).size(), mesh.cluster_count);
}

TEST(LodData, TheSculptureTakesAtMostTwentyBytesATriangle) {
    SKIP_WITHOUT_DATA();
    const ModelData model = load_model(data_folder() / "scenes/three-graces-draco.glb");
    const ClusterMesh& mesh = *model.meshes[0].primitives[0].mesh;
    EXPECT_LE(mesh.words.size() * sizeof(uint), 20 * mesh.triangle_count);
    EXPECT_EQ(mesh.coarsest.cluster_count, 1);
    EXPECT_LE(vertex_count(cluster_at(mesh, mesh.coarsest.first_cluster)), 16);
    EXPECT_NO_THROW(check_invariants(mesh));
}

}  // namespace
}  // namespace oriel::test
