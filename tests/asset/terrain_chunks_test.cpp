// Terrain chunks against the heights that they stand for, and heights on disk against a twin in memory.
#include <gmock/gmock.h>

#include <map>
#include <random>

#include "asset/cook/cluster/block.h"
#include "asset/terrain/brush.h"
#include "asset/terrain/chunk.h"
#include "asset/terrain/relief.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

using GroundTriangle = std::array<dvec3, 3>;

/// One level of detail of a chunk, in samples along X and Z and in metres along Y.
struct DrawnGround {
    float error = 0;
    std::vector<GroundTriangle> ground;
    std::vector<GroundTriangle> skirts;
};

/// Its samples lie a metre apart. Chunks that reach its rim have a narrower last row and column.
TerrainData rough_terrain(uint seed, const HeightStorage& storage = {}) {
    const dvec2 size(601, 299);
    const Heights relief = make_relief({.resolution = 602, .seed = seed, .feature_size = 200}, size, storage);
    const auto height = [&](ivec2 sample) { return 60 * relief.at(sample); };
    return {.size = size, .heights = make_heights(relief.size(), height, storage, &relief)};
}

std::vector<DrawnGround> levels_of(const TerrainData& terrain, const TerrainChunk& chunk) {
    const dvec3 origin = chunk.origin + dvec3(terrain.size.x, 0, terrain.size.y) / 2.0;
    std::vector<DrawnGround> levels;
    for (uint index = 0; index < chunk.mesh->cluster_count; ++index) {
        const Cluster header = cluster_at(*chunk.mesh, index);
        levels.resize(lod_level(header) + 1);
        DrawnGround& level = levels.back();
        level.error = std::max(chunk.error, header.lod_error);
        const MeshData cluster = decode_cluster(*chunk.mesh, index);
        for (std::size_t first = 0; first < cluster.indices.size(); first += 3) {
            GroundTriangle corners;
            for (std::size_t i = 0; i < 3; ++i)
                corners[i] = origin + dvec3(cluster.positions[cluster.indices[first + i]]);
            // The hem of a skirt leans out from between the samples.
            const auto is_hem = [](const dvec3& at) { return at.x != std::round(at.x) || at.z != std::round(at.z); };
            (std::ranges::any_of(corners, is_hem) ? level.skirts : level.ground).push_back(corners);
        }
    }
    return levels;
}

/// The lowest and the highest point of the triangles in the plane where one coordinate is `place`, on or near the line
/// where the other is `line`.
dvec2 span_on_line(std::span<const GroundTriangle> triangles, int along, double place, double line) {
    dvec2 span(infinity, -infinity);
    for (const GroundTriangle& corners : triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            const dvec3 from = corners[i], to = corners[(i + 1) % 3];
            const double share = (place - from[along]) / (to[along] - from[along]);
            const bool is_on_line = std::max(std::abs(from[2 - along] - line), std::abs(to[2 - along] - line)) < 0.6;
            if (!is_on_line || !(share >= 0 && share <= 1)) continue;
            const double height = std::lerp(from.y, to.y, share);
            span = {std::min(span.x, height), std::max(span.y, height)};
        }
    }
    return span;
}

TEST(TerrainChunks, EachLevelCoversItsSquareOnceAndKeepsWithinItsError) {
    std::mt19937 dice(1);  // NOLINT(bugprone-random-generator-seed)
    std::uniform_real_distribution<double> share;
    const TerrainData terrain = rough_terrain(1);
    for (const ChunkKey key : {ChunkKey{0, 3, 2}, {0, 9, 4}, {1, 1, 1}, {1, 4, 2}, {2, 1, 0}, {2, 2, 1}, {4, 0, 0}}) {
        SCOPED_TRACE(testing::Message() << key.level << " " << key.x << " " << key.z);
        const GridRange range = samples_of(terrain, key);
        const std::vector<DrawnGround> levels = levels_of(terrain, build_chunk(terrain, key));
        for (const DrawnGround& level : levels) {
            double area = 0, worst = 0;
            std::map<std::array<double, 4>, int> edges;
            for (const auto& [a, b, c] : level.ground) {
                ASSERT_GT(glm::cross(b - a, c - a).y, 0);
                area += glm::cross(b - a, c - a).y / 2;
                for (const auto& [from, to] : {std::pair(a, b), {b, c}, {c, a}}) ++edges[{from.x, from.z, to.x, to.z}];
                const dvec3 point = glm::mix(a, glm::mix(b, c, share(dice)), share(dice));
                const double truth = terrain.height_at(dvec2(point.x, point.z) - terrain.size / 2.0);
                worst = std::max(worst, std::abs(point.y - truth));
            }
            EXPECT_EQ(area, (range.last.x - range.first.x) * (range.last.y - range.first.y));
            // Large chunks do not measure every sample.
            EXPECT_LE(worst, level.error * (key.normal_stride() == 1 ? 1 : 1.2) + 1e-3);
            for (const auto& [edge, count] : edges) {
                const auto [x, z, next_x, next_z] = edge;
                const bool is_border = (x == next_x && (x == range.first.x || x == range.last.x)) ||
                                       (z == next_z && (z == range.first.y || z == range.last.y));
                ASSERT_EQ(count, 1);
                ASSERT_NE(edges.contains({next_x, next_z, x, z}), is_border);
            }
        }
        EXPECT_TRUE(std::ranges::is_sorted(levels, {}, &DrawnGround::error));
        EXPECT_LE(levels.front().ground.size(), 8200);
        EXPECT_LT(levels.back().ground.size(), levels.front().ground.size() / 3);
    }
}

TEST(TerrainChunks, SkirtsReachBelowEveryLevelOfEveryNeighbour) {
    const TerrainData terrain = rough_terrain(2);
    constexpr int line = 256;
    for (const int along : {0, 2}) {
        for (const int place : {5, 130, 299}) {
            // Chunks of all levels that end on the line, from both sides.
            double lowest_edge = infinity, highest_hem = -infinity;
            for (int index = 0; index < 6; ++index) {
                const int level = index / 2, side = chunk_quads << level, across = line / side - index % 2;
                const ChunkKey key{level, along == 0 ? place / side : across, along == 0 ? across : place / side};
                for (const DrawnGround& drawn : levels_of(terrain, build_chunk(terrain, key))) {
                    lowest_edge = std::min(lowest_edge, span_on_line(drawn.ground, along, place - 0.5, line).x);
                    highest_hem = std::max(highest_hem, span_on_line(drawn.skirts, along, place - 0.5, line).x);
                }
            }
            ASSERT_LT(lowest_edge, infinity);
            EXPECT_LT(highest_hem, lowest_edge) << along << " " << place;
        }
    }
}

TEST(TerrainChunks, ASlopeWithOneSpikeTakesFewTrianglesAndKeepsTheSpike) {
    const auto height = [](ivec2 sample) { return float(sample.x) / 2 + (sample == ivec2(78, 150) ? 9.0f : 0.0f); };
    const TerrainData terrain{.size = dvec2(256), .heights = make_heights(ivec2(257), height)};
    const DrawnGround source = levels_of(terrain, build_chunk(terrain, root_chunk(terrain))).front();
    EXPECT_LT(source.ground.size(), 500);
    EXPECT_THAT(source.ground, testing::Contains(testing::Contains(dvec3(78, 48, 150))));
}

TEST(TerrainChunks, ARidgeAcrossTheDiagonalsIsNotTakenForExact) {
    const auto height = [](ivec2 sample) { return float(-std::abs(sample.x + sample.y - 128)); };
    const TerrainData terrain{.size = dvec2(128), .heights = make_heights(ivec2(129), height)};
    // The heights have a notch in each square that the ridge crosses.
    EXPECT_EQ(terrain.height_at({0.5, -0.5}), -1);
    EXPECT_EQ(build_chunk(terrain, root_chunk(terrain)).error, 1);
}

TEST(HeightsOnDisk, EqualThoseInMemoryBeforeAndAfterSculpting) {
    const ScratchFolder folder;
    const HeightStorage storage{folder / "cache", 0, [](std::string_view reason) { ADD_FAILURE() << reason; }};
    TerrainData stored = rough_terrain(3, storage), twin = rough_terrain(3);
    EXPECT_THAT(read_text("/proc/self/maps"), testing::HasSubstr("/cache/heights-"));
    EXPECT_TRUE(std::filesystem::is_empty(storage.folder));
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(stored.heights.range(), twin.heights.range());
        for (int z = -1; z <= twin.heights.size().y; ++z) {
            for (int x = -1; x <= twin.heights.size().x; ++x) {
                ASSERT_EQ(stored.heights.at({x, z}), twin.heights.at({x, z}));
                ASSERT_EQ(stored.heights.sparse_at({x, z}), twin.heights.at({x, z}));
            }
        }
        for (TerrainData* terrain : {&stored, &twin}) raise(*terrain, {{-40, 10}, 30, 0.5, 1}, 100);
    }
    stored = {};
    EXPECT_THAT(read_text("/proc/self/maps"), testing::Not(testing::HasSubstr("/cache/heights-")));
}

TEST(HeightsOnDisk, StayInMemoryWithAWarningIfTheFolderCannotBeMade) {
    const ScratchFolder folder;
    std::string warning;
    const HeightStorage storage{folder.write("file", "") / "cache", 0, [&](std::string_view text) { warning = text; }};
    const Heights heights = make_heights({200, 3}, [](ivec2 sample) { return float(sample.x); }, storage);
    EXPECT_EQ(heights.range(), vec2(0, 199));
    EXPECT_THAT(warning, testing::HasSubstr("file/cache cannot take"));
}

}  // namespace
}  // namespace oriel::test
