#include "scene/animation/rig.h"

#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>
#include <random>

#include "asset/cook/baked/baked.h"
#include "asset/import/model_file.h"
#include "support/gltf/animated.h"
#include "support/gltf/twins.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

using scene::ClipSample;
using scene::HostPose;
using testing::ElementsAre;
using testing::FloatEq;

constexpr double pi = std::numbers::pi;

/// A model, through its baked form, with its rig.
struct Player {
    explicit Player(const std::filesystem::path& file) : model(decode_baked(encode_baked(load_model(file)))) {}
    explicit Player(const Gltf& file) : Player(file.write(ScratchFolder().path())) {}

    dmat4 play(const std::vector<ClipSample>& clips, const HostPose& host = {}, uint node = 0) {
        rig.evaluate(clips, host, pose);
        return rig.model_from_node(pose, node);
    }
    dmat4 at(double seconds) { return play({{0, seconds}}); }

    /// The corners of all triangles in the last pose, in the model's space. Checks the bounds on the way.
    std::vector<dvec3> corners() const {
        std::vector<dvec3> result;
        for (uint node = 0; node < model.nodes.size(); ++node) {
            if (!model.nodes[node].mesh) continue;
            for (uint part = 0; part < model.meshes[*model.nodes[node].mesh].primitives.size(); ++part) {
                if (!rig.deforms(node, part)) continue;
                std::vector<float> values;
                rig.deform(pose, node, values);
                const MeshData mesh = rig.deformed_mesh(node, part, values);
                const Box bounds = rig.deformed_bounds(node, part, values);
                Box wider = bounds;
                for (const vec3 position : mesh.positions) wider.add(position);
                EXPECT_TRUE(wider.min == bounds.min && wider.max == bounds.max) << "a vertex lies outside the bounds";
                const dmat4 placed = rig.model_from_mesh(pose, node);
                for (const uint index : mesh.indices) result.emplace_back(placed * dvec4(mesh.positions[index], 1));
            }
        }
        return result;
    }

    ModelData model;
    scene::Rig rig{model};
    scene::Pose pose;
};

double difference(const dmat4& a, const dmat4& b) {
    double sum = 0;
    for (int column = 0; column < 4; ++column) sum += glm::distance(a[column], b[column]);
    return sum;
}

/// How far a point of either set can be from the nearest of the other.
double gap(const std::vector<dvec3>& one, const std::vector<dvec3>& other) {
    double widest = 0;
    for (const auto& [from, to] : {std::tie(one, other), std::tie(other, one)}) {
        for (const dvec3& point : from) {
            double nearest = std::numeric_limits<double>::infinity();
            for (const dvec3& candidate : to)
                nearest = std::min(nearest, glm::dot(point - candidate, point - candidate));
            widest = std::max(widest, nearest);
        }
    }
    return std::sqrt(widest);
}

std::vector<dvec3> transformed_points(const std::vector<vec3>& points, const dmat4& transform) {
    std::vector<dvec3> result;
    result.reserve(points.size());
    for (const vec3 point : points) result.emplace_back(transform * dvec4(point, 1));
    return result;
}

Gltf one_channel(const std::string& path, const std::vector<float>& times, const std::vector<float>& values,
                 const char* interpolation = "LINEAR") {
    Gltf file = model_of(make_quad());
    add_channel(file, 0, 0, path, times, values, interpolation);
    return file;
}

dmat4 turned(double radians) {
    return glm::rotate(dmat4(1), radians, dvec3(0, 0, 1));
}

std::vector<float> turn_keys(double radians, double sign = 1) {
    return {0, 0, 0, 1, 0, 0, float(sign * std::sin(radians / 2)), float(sign * std::cos(radians / 2))};
}

TEST(Rig, StepAndLinearKeysHoldBeyondTheirEnds) {
    const std::vector<float> times{1, 2, 4}, values{1, 0, 0, 3, 0, 0, -1, 0, 0};
    Player step(one_channel("translation", times, values, "STEP")), linear(one_channel("scale", times, values));
    for (const auto& [seconds, held, mixed] :
         {std::tuple(-5.0, 1, 1.0), {1, 1, 1}, {1.75, 1, 2.5}, {2, 3, 3}, {3.5, 3, 0}, {4, -1, -1}, {9, -1, -1}}) {
        EXPECT_EQ(step.at(seconds)[3].x, held) << seconds;
        EXPECT_DOUBLE_EQ(linear.at(seconds)[0].x, mixed) << seconds;
    }
    EXPECT_EQ(step.rig.clip_seconds(0), 4);
    EXPECT_EQ(step.play({}), dmat4(1));
}

TEST(Rig, RotationsTurnEvenlyAndTheShortWay) {
    for (const double angle : {0.0, 1e-4, 0.3, 0.63, 0.64, 2.0, 3.1}) {
        for (const double sign : {1, -1}) {
            Player player(one_channel("rotation", {0, 2}, turn_keys(angle, sign)));
            for (const double share : {0.1, 0.5, 0.85}) {
                EXPECT_LT(difference(player.at(2 * share), turned(angle * share)), 5e-7) << angle << ' ' << share;
            }
        }
    }
}

TEST(Rig, CubicKeysReproduceACubic) {
    const auto curve = [](double t) { return t * t * t - 2 * t * t + 3; };
    std::vector<float> times{0, 0.5, 3}, values;
    for (const float t : times) {
        const float slope = 3 * t * t - 4 * t;
        values.insert(values.end(), {t == 0 ? 99 : slope, 0, 0, float(curve(t)), 0, 0, t == 3 ? 99 : slope, 0, 0});
    }
    Player player(one_channel("translation", times, values, "CUBICSPLINE"));
    for (const double t : {-1.0, 0.2, 0.5, 1.1, 2.9, 4.0}) {
        EXPECT_NEAR(player.at(t)[3].x, curve(std::clamp(t, 0.0, 3.0)), 1e-12) << t;
    }
    // Halfway from 1 to k with flat tangents is (1 + k) / 2, which has yet to be made a unit.
    std::vector<float> keys(24);
    keys[7] = keys[18] = 1;
    EXPECT_LT(difference(Player(one_channel("rotation", {0, 1}, keys, "CUBICSPLINE")).at(0.5), turned(pi / 2)), 1e-12);
}

TEST(Rig, KeysMayBeNormalizedIntegersOrSparse) {
    Gltf file = one_channel("rotation", {0, 1}, turn_keys(0));
    const std::vector<std::array<std::int16_t, 4>> keys{{0, 0, 0, 32767}, {0, 0, 23170, 23170}};
    const int quantized = file.add_accessor(keys, "VEC4", int16);
    file["/accessors"][quantized]["normalized"] = true;
    file["/animations/0/samplers/0/output"] = quantized;
    const std::string sampler = add_channel(file, 0, 0, "translation", {0, 1}, std::vector<float>(6));
    const Json sparse{{"count", 1},
                      {"indices", {{"bufferView", file.add_view(raw_bytes<uint>({1}))}, {"componentType", uint32}}},
                      {"values", {{"bufferView", file.add_view(raw_bytes<float>({0, 0, 8}))}}}};
    file[sampler + "/output"] =
        file.add("accessors", {{"count", 2}, {"type", "VEC3"}, {"componentType", float32}, {"sparse", sparse}});
    EXPECT_LT(difference(Player(file).at(0.25), glm::translate(turned(pi / 8), {0, 0, 2})), 1e-6);
}

TEST(Rig, WeightsAreSummedForEachPropertyAndTheRestPoseTakesWhatIsLeft) {
    Gltf file = one_channel("translation", {0}, {8, 0, 0});
    file["/nodes/0/translation"] = {0, 4, 0};
    add_channel(file, 1, 0, "translation", {0}, {0, 0, 8});
    add_channel(file, 1, 0, "rotation", {0, 1}, turn_keys(2));
    add_channel(file, 2, 0, "scale", {0}, {2, 2, 2});
    Player player(file);
    const auto expect = [&](float first, float second, dvec3 position, double angle) {
        const dmat4 expected = glm::translate(dmat4(1), position) * turned(angle);
        EXPECT_LT(difference(player.play({{0, 0, first}, {1, 1, second}}), expected), 1e-6) << first << ' ' << second;
    };
    expect(0, 0, {0, 4, 0}, 0);
    expect(0.25, 0.25, {2, 2, 2}, 0.5);
    expect(0.25, 0.75, {2, 0, 6}, 1.5);
    expect(3, 1, {6, 0, 2}, 2);
    EXPECT_THAT(player.rig.default_clips(), ElementsAre(0, 2));
}

TEST(Rig, TheHostOverridesClipsAndChildrenFollow) {
    Player player(Tube().file());
    player.play({{0, 1, 0.5}});
    EXPECT_THAT(player.pose.morph_weights, ElementsAre(FloatEq(0.5), FloatEq(-0.125)));
    const HostPose host{{{2, glm::translate(dmat4(1), {0, 0, 7})}}, {{0, {2, 3}}}};
    EXPECT_LT(difference(player.play({{0, 1}}, host, 3), glm::translate(turned(pi / 2), {1, 0, 7})), 1e-6);
    EXPECT_THAT(player.pose.morph_weights, ElementsAre(2, 3));
}

TEST(Rig, SkinsAndMorphsMatchTheirClosedFormAtAnyPlaceAndSize) {
    for (const auto& [distance, size] : {std::pair(0.0, 1.0), {6378137.123, 1}, {0, 1e-4}, {3, -1e5}}) {
        const Tube tube{.model_from_skeleton = glm::scale(glm::translate(dmat4(1), dvec3(distance)), dvec3(size))};
        Player player(tube.file());
        for (const double seconds : {0.0, 0.4, 1.0}) {
            player.at(seconds);
            EXPECT_LT(gap(player.corners(), transformed_points(tube.at(seconds).positions, tube.model_from_skeleton)),
                      1e-6 * std::abs(size))
                << distance << ' ' << size;
        }
    }
}

TEST(Rig, AllOfEightJointsCountAndTheSkinnedNodesScaleDoesNot) {
    for (const char* name : {"EightJointsOnAScaledNode", "DefaultMorphWeights"}) {
        Player player(twins(name).input);
        player.play({});
        const dmat4 shift = glm::translate(dmat4(1), {0.875, 0, 0});
        EXPECT_LT(gap(player.corners(), transformed_points(make_quad().positions, shift)), 1e-6) << name;
    }
}

TEST(Rig, JointsMayLieOutsideTheSceneAndLackInverseBindMatrices) {
    Gltf file = twins("EightJointsOnAScaledNode").input;
    file["/scenes/0/nodes"] = Json::array({0});
    file["/skins/0"].erase("inverseBindMatrices");
    Player player(file);
    player.play({});
    const dmat4 shift = glm::translate(dmat4(1), {0.875, 5, 0});
    EXPECT_LT(gap(player.corners(), transformed_points(make_quad().positions, shift)), 1e-6);
}

TEST(Rig, BoundsHoldEveryVertexOfAnyPose) {
    Player player(Tube().file());
    std::mt19937 engine(5);  // NOLINT(bugprone-random-generator-seed): the same poses on every run
    const auto number = [&] { return std::uniform_real_distribution(-3.0, 3.0)(engine); };
    const auto point = [&] { return dvec3{number(), number(), number()}; };
    for (int round = 0; round < 300; ++round) {
        HostPose host{.morph_weights = {{0, {float(number()), float(number())}}}};
        for (uint node = 1 + round % 3; node < 4; ++node) {
            const dmat4 moved = glm::translate(dmat4(1), point() * std::pow(10, number()));
            host.parent_from_node[node] =
                glm::scale(round % 2 ? glm::rotate(moved, number(), point()) : moved, point());
        }
        player.play({{0, number()}}, host);
        ASSERT_FALSE(player.corners().empty());
    }
}

TEST(RigData, CompressedModelsMoveAsTheirOriginalsDo) {
    SKIP_WITHOUT_DATA();
    for (const auto& [compressed_name, name] :
         {std::pair("Fox-Meshopt.glb", "Fox.glb"),
          {"RiggedFigure-Draco/RiggedFigure.gltf", "RiggedFigure.glb"},
          {"AnimatedMorphCube-Quantized/AnimatedMorphCube.gltf", "AnimatedMorphCube.glb"}}) {
        Player compressed(data_folder() / "models" / compressed_name), original(data_folder() / "models" / name);
        EXPECT_THAT(original.model.warnings, testing::IsEmpty());
        ASSERT_EQ(compressed.rig.clip_count(), original.rig.clip_count());
        original.play({});
        const std::vector<dvec3> rest = original.corners();
        Box box;
        for (const dvec3& corner : rest) box.add(corner);
        const double tolerance = glm::length(box.half_size()) * 0.01;
        for (uint clip = 0; clip < original.rig.clip_count(); ++clip) {
            // Keys at 24 and at 30 a second meet at each sixth.
            const ClipSample sample{clip, std::round(original.rig.clip_seconds(clip) * 0.3 * 6) / 6};
            original.play({sample});
            compressed.play({sample});
            EXPECT_LT(gap(compressed.corners(), original.corners()), tolerance) << name;
            EXPECT_GT(gap(rest, original.corners()), 4 * tolerance) << name;
        }
    }
}

TEST(RigData, TheSimpleSamplesReachTheirKeyPoses) {
    SKIP_WITHOUT_DATA();
    const auto reaches = [](Player& player, double seconds, const dvec3& point) {
        player.at(seconds);
        return std::ranges::any_of(player.corners(), [&](dvec3 corner) { return glm::distance(corner, point) < 2e-3; });
    };
    // The strip's top turns a quarter turn about (0, 1), one way and then the other.
    Player skin(data_folder() / "models/SimpleSkin/SimpleSkin.gltf");
    EXPECT_TRUE(reaches(skin, 1, {-1, 1.5, 0}));
    EXPECT_TRUE(reaches(skin, 4, {1, 1.5, 0}));
    // The triangle's tip starts at (0.5, 0.5), and its targets add (-1, 1) and (1, 1).
    Player morph(data_folder() / "models/SimpleMorph/SimpleMorph.gltf");
    EXPECT_TRUE(reaches(morph, 1, {1.5, 1.5, 0}));
    EXPECT_TRUE(reaches(morph, 2.5, {0, 2, 0}));
}

TEST(RigData, RigidNodesMoveAndEveryPrimitiveOfAMeshMorphs) {
    SKIP_WITHOUT_DATA();
    // The inner box rises by 2.52, and turns over while it is up.
    Player box(data_folder() / "models/BoxAnimated.glb");
    const uint inner = std::ranges::max(box.model.clips.at(0).channels, {}, &ChannelData::node).node;
    const dmat4 risen = box.play({{0, 1.25}}, {}, inner), turned_over = box.play({{0, 2.5}}, {}, inner);
    EXPECT_NEAR(risen[3].y - box.play({{0, 0}}, {}, inner)[3].y, 2.52, 1e-3);
    EXPECT_NEAR(glm::dot(risen[1], turned_over[1]), -1, 1e-3);

    Player morph(data_folder() / "models/MorphPrimitivesTest.glb");
    const auto node = uint(morph.model.nodes.size() - 1);
    EXPECT_TRUE(morph.rig.deforms(node, 0) && morph.rig.deforms(node, 1));
    const auto corners_at = [&](const HostPose& host) {
        morph.play({}, host);
        return morph.corners();
    };
    const auto flat = corners_at({{}, {{node, {0}}}}), full = corners_at({{}, {{node, {1}}}}), usual = corners_at({});
    EXPECT_GT(gap(flat, full), 0.01);
    for (std::size_t i = 0; i < usual.size(); ++i) EXPECT_LT(glm::distance(usual[i], (flat[i] + full[i]) / 2.0), 1e-6);
}

}  // namespace
}  // namespace oriel::test
