#include "asset/generate/nature/nature.h"

#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include "asset/cook/opacity.h"
#include "asset/generate/nature/sky_occlusion.h"
#include "asset/generate/nature/surface_net.h"
#include "asset/image/transfer_table.h"
#include "support/cluster_cut.h"

namespace oriel::test {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;
using enum NatureType;

/// The table of docs/reference/nature.md, in metres.
struct Kind {
    NatureType type;
    vec2 tops;
    vec2 bottoms;
    vec2 widths;
    std::uint64_t most_triangles;
};

const std::array<Kind, 12> kinds{{{oak, {10, 17}, {-0.5, -0.2}, {11, 20}, 8000},
                                  {birch, {12, 17}, {-0.5, -0.2}, {5, 11}, 8000},
                                  {pine, {15, 21}, {-0.7, -0.2}, {7, 14}, 8000},
                                  {spruce, {17, 23}, {-0.7, -0.2}, {6, 11}, 8000},
                                  {bush, {1.5, 2.6}, {-0.5, 0}, {2, 4.2}, 2000},
                                  {fern, {0.5, 1}, {-0.3, 0}, {1.3, 2.2}, 400},
                                  {grass, {0.3, 0.55}, {-0.05, 0}, {0.7, 1.3}, 400},
                                  {flowers, {0.4, 0.6}, {-0.05, 0}, {0.4, 1.1}, 500},
                                  {vine, {0, 0.15}, {-3, -2.4}, {0.6, 1.6}, 200},
                                  {lily, {0.05, 0.15}, {0, 0.01}, {0.8, 1.2}, 300},
                                  {rock, {0.6, 1.1}, {-0.6, -0.1}, {1.3, 2.3}, 5000},
                                  {cliff, {9, 12.5}, {-2.1, -1.9}, {19, 26}, 60000}}};

auto is_between(vec2 limits) {
    return AllOf(Ge(limits.x), Le(limits.y));
}

const std::vector<ModelData::Primitive>& parts_of(const ModelData& model) {
    return model.meshes.at(0).primitives;
}

/// All that is drawn of it.
std::vector<std::vector<uint>> contents_of(const ModelData& model) {
    std::vector<std::vector<uint>> contents;
    for (const ModelData::Primitive& part : parts_of(model)) {
        contents.push_back(part.mesh->words);
        for (const TextureSlot* slot : texture_slots(*part.material)) {
            if (slot->texture) contents.emplace_back(slot->texture->levels[0].begin(), slot->texture->levels[0].end());
        }
    }
    return contents;
}

TEST(Nature, AModelIsTheSameOnAnyNumberOfThreads) {
    for (const Kind& kind : kinds) {
        const auto first = contents_of(make_nature({kind.type, 3}));
        tbb::task_arena(1).execute(
            [&] { EXPECT_TRUE(contents_of(make_nature({kind.type, 3})) == first) << int(kind.type); });
    }
}

TEST(Nature, SeedsDifferInShapeAndShareTheirMaterial) {
    for (const Kind& kind : kinds) {
        const ModelData one = make_nature({kind.type, 0}, Detail::source_only);
        const ModelData other = make_nature({kind.type, 1}, Detail::source_only);
        EXPECT_FALSE(parts_of(one)[0].mesh->words == parts_of(other)[0].mesh->words) << int(kind.type);
        EXPECT_EQ(parts_of(one)[0].material, parts_of(other)[0].material) << int(kind.type);
    }
}

TEST(Nature, ModelsHaveTheirDocumentedSizes) {
    for (const Kind& kind : kinds) {
        ModelData model;  // keeps the textures from seed to seed
        for (const uint seed : {0u, 1u, 2u, 77u, 0xffffffffu}) {
            SCOPED_TRACE(testing::Message() << "type " << int(kind.type) << ", seed " << seed);
            model = make_nature({kind.type, seed}, Detail::source_only);
            Box box;
            std::uint64_t triangles = 0;
            for (const ModelData::Primitive& part : parts_of(model)) {
                box.add(part.mesh->bounds);
                triangles += part.mesh->triangle_count;
            }
            EXPECT_LE(parts_of(model).size(), 2);
            EXPECT_LE(triangles, kind.most_triangles);
            EXPECT_THAT(box.max.y, is_between(kind.tops));
            EXPECT_THAT(box.min.y, is_between(kind.bottoms));
            EXPECT_THAT(2 * std::max(box.half_size().x, box.half_size().z), is_between(kind.widths));
        }
    }
}

TEST(Nature, GrassIsOpaqueAndLeavesAreCutOut) {
    EXPECT_FALSE(parts_of(make_nature({grass}))[0].material->alpha_masked);
    for (const NatureType type : {oak, birch, pine, spruce, bush, fern, vine}) {
        const nature::Submesh card{
            nature::leaf_material(type),
            {{{0, 0, 0}, nature::up, {0, 0}}, {{1, 0, 0}, nature::up, {1, 0}}, {{1, 0, 1}, nature::up, {1, 1}}},
            {0, 1, 2}};
        EXPECT_THAT(measure_opacity(card.mesh(), *card.material), is_between({0.25, 0.7})) << int(type);
    }
}

struct Crossing {
    double height;
    bool faces_up;
};

/// Where a vertical line meets a mesh, from the top.
std::vector<Crossing> crossings_at(const MeshData& mesh, dvec2 place) {
    std::vector<Crossing> crossings;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](int which) {
            return dvec3(mesh.positions[mesh.indices[i + which % 3]]) - dvec3(place.x, 0, place.y);
        };
        dvec3 weights;
        for (int k = 0; k < 3; ++k) weights[k] = glm::cross(corner(k + 1), corner(k + 2)).y;
        const double sum = weights.x + weights.y + weights.z;
        if (sum == 0 || glm::any(glm::lessThan(weights / sum, dvec3(0)))) continue;
        crossings.push_back({glm::dot(weights / sum, dvec3(corner(0).y, corner(1).y, corner(2).y)), sum > 0});
    }
    std::ranges::sort(crossings, std::greater(), &Crossing::height);
    return crossings;
}

TEST(Nature, ACliffIsSealedAndHasRoomBeneathItsOverhang) {
    for (uint seed = 0; seed < 3; ++seed) {
        const MeshData mesh = decode(*parts_of(make_nature({cliff, seed}, Detail::source_only))[0].mesh);
        EXPECT_EQ(open_edge_count(mesh), 0);
        for (const dvec2 place : {dvec2(-2.01, 4.52), dvec2(0.03, 5.51), dvec2(2.02, 4.53)}) {
            std::vector<Crossing> crossings = crossings_at(mesh, place);
            std::erase_if(crossings, [](const Crossing& crossing) { return crossing.height < 0; });
            ASSERT_GE(crossings.size(), 2) << seed;
            EXPECT_TRUE(crossings.front().faces_up);
            EXPECT_FALSE(crossings.back().faces_up);
            EXPECT_GE(crossings.back().height, 2.5) << seed;
        }
    }
}

nature::Submesh make_ball() {
    return nature::mesh_distance_field([](vec3 point) { return glm::length(point) - 1; }, vec3(-1.23f), vec3(1.2f),
                                       0.07f);
}

TEST(Nature, ASurfaceNetFollowsItsSolid) {
    const nature::Submesh ball = make_ball();
    for (const nature::Vertex& vertex : ball.vertices) {
        ASSERT_NEAR(glm::length(vertex.position), 1, 0.005);
        ASSERT_GT(glm::dot(vertex.normal, vertex.position), 0.99);
    }
    MeshData mesh{.indices = ball.indices};
    for (const nature::Vertex& vertex : ball.vertices) mesh.positions.push_back(vertex.position);
    EXPECT_EQ(open_edge_count(mesh), 0);
    EXPECT_NEAR(surface_area(mesh), 4 * nature::pi, 0.1);
}

TEST(Nature, TheSkyIsUnoccludedAwayFromTheTriangles) {
    nature::Submesh ball = make_ball();
    ball.material = std::make_shared<const MaterialData>();
    const nature::SkyOcclusion occlusion(ball);
    const vec3 beside(1.1f, 0, 0);
    EXPECT_GT(occlusion.bent_cone_at(beside, {1, 0, 0}).visibility, 0.99f);
    EXPECT_LT(occlusion.bent_cone_at(beside, {-1, 0, 0}).visibility, 0.6f);
    EXPECT_GT(glm::normalize(occlusion.bent_cone_at(beside, vec3(0)).direction).x, 0.9f);
}

/// The mean difference between a row, or a column, and the one before it.
double step_before(const TextureData& texture, uint line, bool is_row) {
    const uint side = texture.size.x;
    const auto value = [&](uint across, uint along, uint channel) {
        return int(texture.levels[0][(is_row ? across * side + along : along * side + across) * 4 + channel]);
    };
    double sum = 0;
    for (uint i = 0; i < 4 * side; ++i)
        sum += std::abs(value(line, i / 4, i % 4) - value((line + side - 1) % side, i / 4, i % 4));
    return sum / (4 * side);
}

TEST(Ground, TexturesTileAndAreRepeatable) {
    for (int type = 0; type <= int(GroundType::snow); ++type) {
        const GroundTextures ground = make_ground(GroundType(type));
        EXPECT_TRUE(make_ground(GroundType(type)).color->levels == ground.color->levels) << type;
        for (const auto& texture : {ground.color, ground.normal, ground.roughness}) {
            ASSERT_EQ(texture->size, uvec2(512));
            for (const bool is_row : {false, true}) {
                double largest = 0;
                for (uint line = 1; line < 512; line += 3)
                    largest = std::max(largest, step_before(*texture, line, is_row));
                EXPECT_LE(step_before(*texture, 0, is_row), 1.1 * largest) << type;
            }
        }
    }
}

TEST(Ground, AlbedosAreThoseDocumented) {
    constexpr std::array albedos{0.13, 0.19, 0.07, 0.13, 0.21, 0.38, 0.23, 0.84};
    for (std::size_t type = 0; type < albedos.size(); ++type) {
        const GroundTextures ground = make_ground(GroundType(type));
        const std::vector<std::uint8_t>& mean = ground.color->levels.back();
        const vec3 color(linear_from_srgb(mean[0]), linear_from_srgb(mean[1]), linear_from_srgb(mean[2]));
        EXPECT_NEAR(glm::dot(color, vec3(0.2126, 0.7152, 0.0722)), albedos[type], 0.015) << type;
        EXPECT_THAT(mean[3], is_between({80, 175})) << "layers interlock by heights about a half: " << type;
    }
}

}  // namespace
}  // namespace oriel::test
