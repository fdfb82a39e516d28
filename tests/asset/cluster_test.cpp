#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "asset/cook/cluster/build.h"
#include "asset/generate/shapes.h"
#include "base/error.h"
#include "support/cluster_cut.h"

namespace oriel::test {
namespace {

constexpr double pi = std::numbers::pi;

double volume(const MeshData& mesh) {
    double sum = 0;
    for (std::size_t i = 0; i < mesh.indices.size() / 3; ++i) {
        sum += glm::dot(face_vector(mesh, i), dvec3(mesh.positions[mesh.indices[i * 3]])) / 6;
    }
    return sum;
}

/// Triangles between random points of a 1/256 grid, whose attributes are functions of their position.
MeshData random_soup(uint seed, uint triangle_count) {
    std::mt19937 random(seed);
    MeshData mesh;
    for (uint i = 0; i < triangle_count + 2; ++i) {
        const vec3 position = vec3{random() % 65536, random() % 65536, random() % 65536} / 256.0f - 128.0f;
        mesh.positions.push_back(position);
        mesh.normals.push_back(glm::normalize(position));
        mesh.tangents.emplace_back(-glm::normalize(position), position.x < 0 ? -1 : 1);
        mesh.uv0.emplace_back(position.x, position.y);
        mesh.uv1.emplace_back(position.z, position.x);
        mesh.colors.emplace_back(position / 256.0f + 0.5f, 0.25f);
    }
    for (uint i = 0; i < triangle_count * 3; ++i) mesh.indices.push_back(random() % mesh.positions.size());
    return mesh;
}

TEST(Shapes, AreSealedAndHaveTheirVolume) {
    const std::pair<MeshData, double> solids[] = {
        {make_box({1, 2, 3}), 6}, {make_sphere(2, 128), 4 * pi * 8 / 3}, {make_cylinder(2, 3, 128), pi * 4 * 3}};
    for (const auto& [mesh, expected] : solids) {
        EXPECT_EQ(open_edge_count(mesh), 0);
        EXPECT_NEAR(volume(mesh), expected, expected * 0.001);
    }
    EXPECT_DOUBLE_EQ(surface_area(make_plane({2, 3}, 4)), 6);
    EXPECT_EQ(make_sphere(1, 64).indices.size(), 64 * 64 * 6);
}

TEST(Shapes, NormalsFaceTheWayOfTheWindingAndTexturesAreNotMirrored) {
    for (const MeshData& mesh : {make_box(), make_sphere(), make_plane(), make_cylinder()}) {
        for (std::size_t i = 0; i < mesh.indices.size() / 3; ++i) {
            const dvec3 face = face_vector(mesh, i);
            if (glm::length(face) == 0) continue;
            const uint* corner = &mesh.indices[i * 3];
            ASSERT_GT(glm::dot(glm::normalize(face), dvec3(mesh.normals[corner[0]])), 0.99);
            const vec2 a = mesh.uv0[corner[1]] - mesh.uv0[corner[0]], b = mesh.uv0[corner[2]] - mesh.uv0[corner[0]];
            ASSERT_LT(a.x * b.y - a.y * b.x, 0);  // v runs down
        }
    }
}

TEST(Clusters, HoldExactlyTheSourceTrianglesWithTheirAttributes) {
    for (const uint count : {1, 42, 43, 128, 129, 5000, 20000}) {
        const MeshData source = random_soup(count + 1, count);
        const MeshData decoded = decode(build_clusters(source));
        ASSERT_EQ(sorted_triangles(decoded), sorted_triangles(source));
        for (std::size_t i = 0; i < decoded.positions.size(); ++i) {
            const vec3 position = decoded.positions[i];
            ASSERT_LT(glm::distance(decoded.normals[i], glm::normalize(position)), 1e-4);
            ASSERT_LT(glm::distance(decoded.tangents[i], vec4(-glm::normalize(position), position.x < 0 ? -1 : 1)),
                      2e-4);
            ASSERT_EQ(decoded.uv0[i], vec2(position.x, position.y));
            ASSERT_EQ(decoded.uv1[i], vec2(position.z, position.x));
            ASSERT_LT(glm::distance(decoded.colors[i], vec4(position / 256.0f + 0.5f, 0.25f)), 2e-5);
        }
    }
}

TEST(Clusters, OfADenseMeshAreNearlyFullAndSealed) {
    const ClusterMesh mesh = build_clusters(make_sphere(1, 256), 0, Detail::source_only);
    const MeshData decoded = decode(mesh);
    EXPECT_EQ(mesh.triangle_count, 2 * 256 * 256);
    EXPECT_GT(decoded.indices.size() / 3 / mesh.cluster_count, 120);
    EXPECT_EQ(open_edge_count(decoded), 0);
    for (const vec3 position : decoded.positions) ASSERT_NEAR(glm::length(position), 1, 2e-4);
}

TEST(Clusters, BoxesAndConesBoundTheirContent) {
    const ClusterMesh mesh = build_clusters(make_sphere(3, 200));
    uint culling_cones = 0;
    const std::function<void(uint, std::vector<ClusterNode>)> visit = [&](uint index, std::vector<ClusterNode> path) {
        const ClusterNode node = node_at(mesh, index);
        ASSERT_LE(path.size(), mesh.tree_depth);
        path.push_back(node);
        for (uint child = first_child(mesh, index); child < first_child(mesh, index) + node.child_count; ++child) {
            if (!node.is_leaf) {
                visit(child, path);
                continue;
            }
            const MeshData part = decode_cluster(mesh, child);
            for (const ClusterNode& above : path) {
                for (const dvec3 position : part.positions) {
                    const dvec3 offset = glm::abs(position - dvec3(above.box_center));
                    ASSERT_TRUE(glm::all(glm::lessThanEqual(offset, dvec3(above.box_half_size))));
                }
            }
            const auto bytes = std::bit_cast<std::array<std::int8_t, 4>>(cluster_at(mesh, child).cone);
            if (bytes[3] == 127) continue;
            ++culling_cones;
            const dvec3 axis = glm::normalize(dvec3(bytes[0], bytes[1], bytes[2]));
            for (std::size_t i = 0; i < part.indices.size() / 3; ++i) {
                const dvec3 face = face_vector(part, i);
                ASSERT_GE(glm::dot(face, axis), glm::length(face) * std::cos(std::asin(bytes[3] / 127.0)));
            }
        }
    };
    visit(0, {});
    EXPECT_GT(culling_cones, mesh.cluster_count * 3 / 4);
}

TEST(Clusters, PointsAndLinesBecomeQuads) {
    MeshData source = random_soup(7, 100);
    source.indices.clear();
    for (uint i = 0; i < 100; ++i) source.indices.push_back(i);
    for (const Topology topology : {Topology::points, Topology::lines}) {
        source.topology = topology;
        const ClusterMesh mesh = build_clusters(source);
        const MeshData quads = decode(mesh);
        const uint corners = corner_count(topology);
        ASSERT_EQ(quads.positions.size(), 100 / corners * 4);
        EXPECT_TRUE(cluster_at(mesh, 0).layout_bits & (corners == 1 ? cluster_of_points : cluster_of_lines));
        for (uint i = 0; i < quads.positions.size(); i += 4) {
            const auto a = std::ranges::find(source.positions, quads.positions[i]);
            ASSERT_NE(a, source.positions.end());
            EXPECT_THAT(std::span(quads.positions).subspan(i, 4),
                        testing::ElementsAre(*a, *a, a[corners - 1], a[corners - 1]));
            EXPECT_THAT(std::span(quads.indices).subspan(i / 4 * 6, 6),
                        testing::ElementsAre(i, i + 1, i + 2, i + 2, i + 1, i + 3));
        }
    }
}

TEST(Clusters, AMeshWithNothingToDrawIsEmptyAndABrokenOneIsRefused) {
    EXPECT_TRUE(build_clusters({}).words.empty());
    EXPECT_TRUE(build_clusters({.indices = {0, 1, 0}, .positions = {vec3(0), vec3(1)}}).words.empty());
    EXPECT_THROW(build_clusters({.indices = {0, 1, 2}, .positions = {vec3(0), vec3(1)}}), Error);
    EXPECT_THROW(build_clusters({.indices = {0, 0, 0}, .positions = {vec3(std::nanf(""))}}), Error);
    EXPECT_THROW(build_clusters(make_box(), 0.3f), Error);
}

}  // namespace
}  // namespace oriel::test
