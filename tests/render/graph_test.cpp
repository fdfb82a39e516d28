// Material graphs on the GPU: against the built-in material, twin scenes and the CPU's arithmetic.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "asset/image/texture.h"
#include "asset/material_graph/material_graph.h"
#include "gpu/compiler.h"
#include "gpu/device.h"
#include "render/scene/graph/compiled_shaders.h"
#include "support/images.h"
#include "support/shade.h"
#include "support/sheets.h"

namespace oriel::test {
namespace {

MaterialData material_of(const std::string& json) {
    return instance_of(std::make_shared<const MaterialGraphData>(parse_material_graph(json, "test")));
}

std::shared_ptr<const TextureData> random_texture(uint seed, int least = 0) {
    Dice dice(seed);
    ImageData image = rgba_image(uvec2(16), std::vector<std::uint8_t>(size_t{16} * 16 * 4));
    for (size_t i = 0; i < image.bytes().size(); ++i)
        image.bytes()[i] = std::uint8_t(dice.whole(i % 4 == 2 ? least : 0, 255));
    return std::make_shared<const TextureData>(make_texture(image, false));
}

TEST(Graphs, AGraphOfTheStandardMaterialEqualsTheBuiltInOne) {
    MaterialData built_in{.base_color = {0.9f, 0.7f, 0.5f, 0.95f},
                          .metallic = 0.6f,
                          .roughness = 0.8f,
                          .emissive = {0.1f, 0.2f, 0.3f},
                          .normal_scale = 0.5f,
                          .occlusion_strength = 0.7f,
                          .alpha_masked = true,
                          .alpha_cutoff = 0.3f,
                          .double_sided = true};
    MaterialData graph = material_of(R"({"alpha_cutoff": 0.3, "double_sided": true,
        "parameters": {"color": [0.9, 0.7, 0.5, 0.95], "metal_rough": [0.6, 0.8], "glow": [0.1, 0.2, 0.3]},
        "textures": {"base": "", "finish": "", "bumps": "", "dirt": "", "light": ""},
        "nodes": {
            "base": {"type": "texture", "texture": "base"},
            "finish": {"type": "texture", "texture": "finish"},
            "bumps": {"type": "texture", "texture": "bumps"},
            "dirt": {"type": "texture", "texture": "dirt"},
            "light": {"type": "texture", "texture": "light"},
            "tinted": {"type": "multiply", "a": "color", "b": "vertex_color"},
            "rgba": {"type": "multiply", "a": "tinted", "b": "base"},
            "factors": {"type": "multiply", "a": "metal_rough", "b": "finish.bg"},
            "bent": {"type": "normal_map", "color": "bumps.rgb", "scale": 0.5},
            "open": {"type": "mix", "a": 1, "b": "dirt.r", "share": 0.7},
            "emitted": {"type": "multiply", "a": "glow", "b": "light.rgb"}},
        "outputs": {"base_color": "rgba.rgb", "alpha": "rgba.a", "metallic": "factors.x", "roughness": "factors.y",
                    "normal": "bent", "occlusion": "open", "emissive": "emitted"}})");
    for (uint i = 0; i < 5; ++i)
        texture_slots(built_in)[i]->texture = graph.graph_textures[i].texture = random_texture(i, 128);
    MeshData ball = make_sphere(0.5f, 24);
    for (const vec3& position : ball.positions) ball.colors.emplace_back(position + 0.5f, 1);

    std::vector<ViewPictures> pictures;
    for (const MaterialData& material : {built_in, graph}) {
        Stage stage;
        const MaterialId id = stage.add(material);
        stage.place(stage.add(ball), id, placed({0, 0.6, 0}, {-1, 1.2, 0.8}, 1));
        stage.place(stage.add(make_plane(vec2(4))), id);
        stage.apply(command::SetLight{.light = {.type = LightType::directional},
                                      .world_from_light = shining({1, 2, 1}, dvec3(0))});
        pictures.push_back(stage.draw(looking({0, 1.5, 2.5}, {0, 0.3, 0}, {96, 64}), every_output));
    }
    // Rounding may decide the alpha test, or a shadow's texel, otherwise in a few pixels.
    size_t differing = 0;
    for (size_t pixel = 0; pixel < pictures[0].ids.size(); ++pixel) {
        differing += largest_difference(rgb_at(pictures[0], pixel), rgb_at(pictures[1], pixel)) < 0.005 ? 0 : 1;
    }
    EXPECT_LT(differing, 6);
    EXPECT_GT(std::ranges::count(pictures[1].ids, 1), 300);
}

TEST(Graphs, FiveHundredInstancesOfOneMasterTakeOneDispatch) {
    const std::string json = R"({"unlit": true, "parameters": {"red": 0},
        "nodes": {"color": {"type": "combine", "x": "red", "y": "instance_data.w", "z": "instance_origin.x"}},
        "outputs": {"base_color": 0, "emissive": "color"}})";
    Stage stage;
    const MeshId square = stage.add(make_plane());
    std::vector<uint> dispatches;
    ViewPictures pictures;
    for (uint i = 0; i < 500; ++i) {
        MaterialData material = material_of(json);
        material.graph_parameters[0].x = float(i);
        const InstanceId id = stage.place(square, stage.add(material), upright({i + 0.5, -0.5, 0}));
        stage.apply(command::SetInstanceStates{{{id, {.data = {0, 0, 0, 500 - i}}}}});
        if (i != 0 && i != 499) continue;
        pictures = stage.draw(pixel_view({500, 1}), {Output::linear});
        dispatches.push_back(stage.report.dispatches);
    }
    EXPECT_EQ(dispatches[1], dispatches[0]);
    for (uint i = 0; i < 500; ++i) ASSERT_LT(largest_difference(rgb_at(pictures, i), dvec3(i, 500 - i, i + 0.5)), 0.26);
}

struct Formula {
    const char* node;  // of "a" and "b", which are (0.3 + u, 1.4 - v, 0.5 + u v) and (0.9, 0.2 + u, 1 + v)
    dvec3 (*value)(const dvec3& a, const dvec3& b);
};

// Each node's value shows as a colour. Its gradient tilts a normal through a bump, and is checked by differences.
TEST(Graphs, EveryNodeHasItsValueAndItsGradient) {
    using V = const dvec3&;
    const Formula formulas[] = {
        {R"("add", "a": "a", "b": "b")", [](V a, V b) { return a + b; }},
        {R"("subtract", "a": 3, "b": "b")", [](V, V b) { return 3.0 - b; }},
        {R"("multiply", "a": "a", "b": "b.y")", [](V a, V b) { return a * b.y; }},
        {R"("divide", "a": "a", "b": "b")", [](V a, V b) { return a / b; }},
        {R"("modulo", "a": "a", "b": "b")", [](V a, V b) { return glm::mod(a, b); }},
        {R"("power", "a": "a", "b": "b")", [](V a, V b) { return glm::pow(a, b); }},
        {R"("minimum", "a": "a", "b": "b")", [](V a, V b) { return glm::min(a, b); }},
        {R"("maximum", "a": "a", "b": "b")", [](V a, V b) { return glm::max(a, b); }},
        {R"("absolute", "value": "gap")", [](V a, V b) { return glm::abs(a - b); }},
        {R"("floor", "value": "a")", [](V a, V) { return glm::floor(a); }},
        {R"("fraction", "value": "gap")", [](V a, V b) { return glm::fract(a - b); }},
        {R"("square_root", "value": "a")", [](V a, V) { return glm::sqrt(a); }},
        {R"("exponential", "value": "gap")", [](V a, V b) { return glm::exp(a - b); }},
        {R"("sine", "value": "a")", [](V a, V) { return glm::sin(a); }},
        {R"("cosine", "value": "a")", [](V a, V) { return glm::cos(a); }},
        {R"("clamp", "value": "a", "low": "b.y", "high": "b.z")", [](V a, V b) { return glm::clamp(a, b.y, b.z); }},
        {R"("mix", "a": "a", "b": "b", "share": "uv.x")", [](V a, V b) { return glm::mix(a, b, a.x - 0.3); }},
        {R"("step", "value": "a", "edge": "b")", [](V a, V b) { return glm::step(b, a); }},
        {R"("smoothstep", "value": "a", "low": "uv.x", "high": "b.z")",
         [](V a, V b) { return glm::smoothstep(a.x - 0.3, b.z, a); }},
        {R"("dot", "a": "a", "b": "b")", [](V a, V b) { return dvec3(glm::dot(a, b)); }},
        {R"("cross", "a": "a", "b": "b")", [](V a, V b) { return glm::cross(a, b); }},
        {R"("length", "value": "a")", [](V a, V) { return dvec3(glm::length(a)); }},
        {R"("normalize", "value": "a")", [](V a, V) { return glm::normalize(a); }},
        {R"("color_ramp", "value": "uv.x", "stops": [{"at": 0.7, "color": [0, 0, 1]}, {"at": 0.2, "color": [1, 0, 0]},
                                                    {"at": 0.9, "color": 0.5}])",
         [](V a, V) {
             const double u = a.x - 0.3;
             if (u > 0.7) return glm::mix(dvec3(0, 0, 1), dvec3(0.5), (u - 0.7) / 0.2);
             return glm::mix(dvec3(1, 0, 0), dvec3(0, 0, 1), std::max(u - 0.2, 0.0) / 0.5);
         }},
        {R"("color_ramp", "value": "a.z", "interpolation": "smooth")",
         [](V a, V) { return dvec3(glm::smoothstep(0.0, 1.0, a.z)); }},
        {R"("color_ramp", "value": "uv.x", "interpolation": "constant",
            "stops": [{"at": 0.3, "color": 0.25}, {"at": 0.6, "color": 1}])",
         [](V a, V) { return dvec3(a.x - 0.3 < 0.6 ? 0.25 : 1); }},
    };
    // One graph holds them all, and the instance's data picks one.
    std::string nodes = R"("product": {"type": "multiply", "a": "uv.x", "b": "uv.y"},
        "parts": {"type": "combine", "x": "uv.x", "y": "uv.y", "z": "product"},
        "signed": {"type": "multiply", "a": "parts", "b": [1, -1, 1]},
        "a": {"type": "add", "a": "signed", "b": [0.3, 1.4, 0.5]},
        "shifted": {"type": "combine", "x": 0, "y": "uv.x", "z": "uv.y"},
        "b": {"type": "add", "a": "shifted", "b": [0.9, 0.2, 1]},
        "gap": {"type": "subtract", "a": "a", "b": "b"}, "upto0": {"type": "add", "a": [0, 0, 0], "b": 0})";
    constexpr uint count = std::size(formulas);
    for (uint i = 0; i < count; ++i) {
        nodes += fmt::format(
            R"(, "f{0}": {{"type": {1}}}, "is{0}": {{"type": "step", "value": "instance_data.x", "edge": {0}}},
            "upto{2}": {{"type": "mix", "a": "upto{0}", "b": "f{0}", "share": "is{0}"}})",
            i, formulas[i].node, i + 1);
    }
    const MaterialData material = material_of(fmt::format(R"({{"unlit": true, "nodes": {{{0},
        "shown": {{"type": "add", "a": "upto{1}", "b": 2}}, "height": {{"type": "dot", "a": "upto{1}", "b": [0.1, 0.2, 0.3]}},
        "tilted": {{"type": "bump", "height": "height"}}}},
        "outputs": {{"base_color": 0, "emissive": "shown", "normal": "tilted"}}}})",
                                                          nodes, count));

    Stage stage;
    const InstanceId id = stage.place(stage.add(make_plane()), stage.add(material), upright());
    for (uint i = 0; i < count; ++i) {
        stage.apply(command::SetInstanceStates{{{id, {.data = vec4(float(i))}}}});
        const ViewPictures pictures = stage.draw(head_on(3), every_output);
        for (uint pixel = 0; pixel < 9; ++pixel) {
            const auto value = [&](double right, double down) {
                const dvec2 uv = (dvec2(pixel % 3, pixel / 3) + 0.5) / 3.0 + dvec2(right, down);
                return formulas[i].value({0.3 + uv.x, 1.4 - uv.y, 0.5 + uv.x * uv.y}, {0.9, 0.2 + uv.x, 1 + uv.y});
            };
            const auto slope = [&](double right, double down) {
                return glm::dot(value(right, down) - value(-right, -down), dvec3(0.1, 0.2, 0.3)) / 2e-6;
            };
            const float* normal = &pictures.normal[size_t{pixel} * 3];
            EXPECT_LT(largest_difference(rgb_at(pictures, pixel) - 2.0, value(0, 0)), 0.005) << formulas[i].node;
            EXPECT_LT(largest_difference(dvec3(normal[0], normal[1], normal[2]),
                                         glm::normalize(dvec3(-slope(1e-6, 0), slope(0, 1e-6), 1))),
                      0.002)
                << formulas[i].node << " at " << pixel;
        }
    }
}

TEST(Graphs, NoiseIsSmoothAroundAHalfAndItsGradientIsThatOfItsValues) {
    Stage stage;
    stage.place(stage.add(make_plane(vec2(8))), stage.add(material_of(R"({"unlit": true, "nodes": {
        "cloud": {"type": "noise", "octaves": 2}, "tilted": {"type": "bump", "height": "cloud"}},
        "outputs": {"base_color": 0, "emissive": "cloud", "normal": "tilted"}})")),
                upright({0, 0, 0.4}));
    constexpr size_t side = 200;
    const ViewPictures pictures = stage.draw(head_on(side, 8), every_output);
    double sum = 0, squares = 0;
    for (size_t pixel = 0; pixel < side * side; ++pixel) {
        const double value = rgb_at(pictures, pixel).r - 0.5;
        sum += value;
        squares += value * value;
        if (pixel % side == 0 || pixel % side == side - 1) continue;
        const double slope = (rgb_at(pictures, pixel + 1).r - rgb_at(pictures, pixel - 1).r) / (2 * 8.0 / side);
        ASSERT_NEAR(-pictures.normal[pixel * 3] / pictures.normal[pixel * 3 + 2], slope, 0.04);
    }
    EXPECT_NEAR(sum / (side * side), 0, 0.02);
    EXPECT_GT(std::sqrt(squares / (side * side)), 0.04);
}

TEST(Graphs, FresnelFollowsTheSineAndTangentLaws) {
    Stage stage;
    MaterialData material = material_of(R"({"unlit": true, "nodes": {
        "angle": {"type": "multiply", "a": "uv.x", "b": 1.5707963},
        "across": {"type": "sine", "value": "angle"}, "along": {"type": "cosine", "value": "angle"},
        "tilted": {"type": "combine", "x": "across", "y": 0, "z": "along"},
        "glass": {"type": "fresnel", "normal": "tilted"},
        "bubble": {"type": "fresnel", "ior": 0.75, "view": "tilted"},
        "head_on": {"type": "fresnel", "ior": 3},
        "all": {"type": "combine", "x": "glass", "y": "bubble", "z": "head_on"}},
        "outputs": {"base_color": 0, "emissive": "all"}})");
    stage.place(stage.add(make_plane()), stage.add(material), upright());
    constexpr uint side = 32;
    const ViewPictures pictures = stage.draw(head_on(side), {Output::linear});
    for (uint x = 0; x < side; ++x) {
        const double incident = (x + 0.5) / side * std::numbers::pi / 2;
        const auto reflectance = [&](double ior) {
            if (std::sin(incident) >= ior) return 1.0;
            const double refracted = std::asin(std::sin(incident) / ior);
            return (std::pow(std::sin(incident - refracted) / std::sin(incident + refracted), 2) +
                    std::pow(std::tan(incident - refracted) / std::tan(incident + refracted), 2)) /
                   2;
        };
        EXPECT_LT(largest_difference(rgb_at(pictures, x), dvec3(reflectance(1.5), reflectance(0.75), 0.25)), 0.002)
            << x;
    }
}

/// The shaders' `random_at`.
dvec3 random_in_cell(const glm::ivec3& cell) {
    uvec3 bits = uvec3(cell) * 1664525u + 1013904223u;
    for (int pass = 0; pass < 2; ++pass) {
        bits.x += bits.y * bits.z;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits ^= bits >> 16u;
    }
    return dvec3(bits >> 8u) / double(1 << 24);
}

TEST(Graphs, VoronoiFindsTheTwoNearestPointsThatASearchOfAllCellsFinds) {
    Stage stage;
    const MaterialData material = material_of(R"({"unlit": true, "nodes": {
        "cells": {"type": "voronoi", "randomness": "instance_data.x"},
        "height": {"type": "dot", "a": "cells", "b": [0.5, 0.25, 0]}, "tilted": {"type": "bump", "height": "height"}},
        "outputs": {"base_color": 0, "emissive": "cells", "normal": "tilted"}})");
    const InstanceId id = stage.place(stage.add(make_plane(vec2(12))), stage.add(material), upright({0, 0, 0.1}));
    constexpr uint side = 37;
    for (const double randomness : {0.0, 1.0}) {
        stage.apply(command::SetInstanceStates{{{id, {.data = vec4(float(randomness))}}}});
        const ViewPictures pictures = stage.draw(head_on(side, 12), every_output);
        for (size_t pixel = 0; pixel < size_t{side} * side; ++pixel) {
            const dvec2 place = ((dvec2(pixel % side, pixel / side) + 0.5) / double(side) - 0.5) * dvec2(12, -12);
            const dvec3 position(place, 0.1);
            std::vector<std::pair<dvec3, glm::ivec3>> points;
            for (int i = 0; i < 7 * 7 * 7; ++i) {
                const glm::ivec3 cell = glm::ivec3(glm::floor(position)) + glm::ivec3(i % 7, i / 7 % 7, i / 49) - 3;
                points.emplace_back(position - (dvec3(cell) + 0.5 + (random_in_cell(cell) - 0.5) * randomness), cell);
            }
            std::ranges::partial_sort(points, points.begin() + 3, {},
                                      [](const auto& point) { return glm::length(point.first); });
            const dvec3 distances(glm::length(points[0].first), glm::length(points[1].first),
                                  glm::length(points[2].first));
            ASSERT_NEAR(rgb_at(pictures, pixel).r, distances.x, 0.002) << pixel;
            ASSERT_NEAR(rgb_at(pictures, pixel).g, distances.y, 0.002) << pixel;
            // Where two points are equally far, either is right.
            if (distances.y - distances.x < 1e-3 || distances.z - distances.y < 1e-3) continue;
            ASSERT_NEAR(rgb_at(pictures, pixel).b, random_in_cell(~points[0].second).x, 0.002) << pixel;
            const dvec3 slope = points[0].first / distances.x * 0.5 + points[1].first / distances.y * 0.25;
            ASSERT_NEAR(-pictures.normal[pixel * 3] / pictures.normal[pixel * 3 + 2], slope.x, 0.005) << pixel;
        }
    }
}

TEST(Graphs, WrappedCoordinatesKeepTheirMipLevelAtTheSeam) {
    TextureData ruler{{.size = uvec2(256)}};
    for (uint level = 0; level < 9; ++level) ruler.levels.emplace_back((256 >> level) * (256 >> level) * 4, level * 25);
    MaterialData material = material_of(R"({"unlit": true, "textures": {"ruler": ""}, "nodes": {
        "tiled": {"type": "multiply", "a": "uv", "b": 3}, "wrapped": {"type": "fraction", "value": "tiled"},
        "level": {"type": "texture", "texture": "ruler", "uv": "wrapped"}}, "outputs": {"base_color": "level.rgb"}})");
    material.graph_textures[0] = {std::make_shared<TextureData>(ruler), {.magnify = Filter::nearest}};
    Stage stage;
    stage.place(stage.add(make_plane()), stage.add(material), upright());
    const ViewPictures pictures = stage.draw(head_on(48), {Output::linear});
    for (size_t pixel = 0; pixel < size_t{48} * 48; ++pixel) ASSERT_NEAR(rgb_at(pictures, pixel).r * 255 / 25, 4, 0.1);
}

/// Goes along X at 1 m/s for up to 3 m, and has a slot cut out of its middle.
const char* const drifting = R"({"max_offset": 3, "alpha_cutoff": 0.5, "nodes": {
    "way": {"type": "multiply", "a": "time", "b": [1, 0, 0]},
    "side": {"type": "absolute", "value": "object_position.x"}, "kept": {"type": "step", "value": "side", "edge": 0.1}},
    "outputs": {"offset": "way", "alpha": "kept", "roughness": 1, "base_color": 1}})";

TEST(Graphs, PicturesShadowsAndCullingFollowABoundedOffsetAndAMask) {
    const ViewProxy view = looking({3, 4, 2}, {3, 0, 0}, {96, 64});
    const auto draw = [&](bool by_graph, RasterMode mode, uint segments) {
        DarkStage stage;
        stage.settings.raster.mode = mode;
        stage.light(0, {.type = LightType::directional}, shining({-1, 2, 0}, dvec3(0)));
        stage.light(1, {.intensity = 5, .range = 4}, shining({4, 3, 0}, dvec3(0)));
        // So many that cells are tested too.
        std::vector<InstanceProxy> floors(std::size_t{64} * 66);
        const MeshId floor = stage.add(make_plane(vec2(20)));
        for (uint i = 0; i < floors.size(); ++i) floors[i] = stage.proxy(floor, stage.matte, placed({i * 100, 0, 0}));
        stage.apply(command::AddInstances{{}, floors});
        stage.apply(command::SetTime{{}, 50});
        if (by_graph) {
            stage.place(stage.add(make_plane(vec2(1), segments)), stage.add(material_of(drifting)), placed({0, 1, 0}));
        } else {
            for (const double x : {2.7, 3.3})
                stage.place(stage.add(make_plane({0.4f, 1})), stage.matte, placed({x, 1, 0}));
        }
        return stage.draw(view, {Output::linear});
    };
    const ViewPictures twin = draw(false, RasterMode::compute, 1);
    for (const auto& [mode, segments] : {std::pair(RasterMode::compute, 1u),
                                         {RasterMode::compute, 40u},
                                         {RasterMode::hybrid, 1u},
                                         {RasterMode::hardware, 5u}}) {
        const ViewPictures pictures = draw(true, mode, segments);
        size_t differing = 0;
        for (size_t pixel = 0; pixel < size_t{96} * 64; ++pixel) {
            differing += largest_difference(rgb_at(pictures, pixel), rgb_at(twin, pixel)) < 0.02 ? 0 : 1;
        }
        EXPECT_LT(differing, 10) << int(mode) << ", " << segments;
    }
}

TEST(Graphs, MotionFollowsAnOffsetFromTheTimeOfTheStepBefore) {
    Stage stage;
    stage.place(stage.add(make_plane(vec2(4))), stage.add(material_of(drifting)), upright());
    const auto motion_at = [&](double seconds) {
        stage.apply(command::BeginStep{});
        stage.apply(command::SetTime{{}, seconds});
        return stage.draw(head_on(20), {Output::motion}, false).motion;
    };
    EXPECT_THAT(motion_at(1), testing::Each(0));
    const std::vector<float> motion = motion_at(1.25);
    EXPECT_NEAR(motion[0], 5, 1e-3);
    EXPECT_NEAR(motion[1], 0, 1e-3);
    EXPECT_THAT(motion_at(1.25), testing::Each(0));
}

TEST(Graphs, TranslucentGraphsWithLobesEqualTheBuiltInOnes) {
    const MaterialData built_in{
        .base_color = {0.2f, 0.9f, 0.5f, 0.7f},
        .metallic = 0,
        .roughness = 0.3f,
        .blending = Blending::alpha,
        .lobes = {.ior = 1.3f, .clearcoat = 1, .anisotropy = 0.5f, .transmission = 0.6f, .thickness = 0.2f}};
    const MaterialData graph =
        material_of(R"({"blending": "alpha", "outputs": {"base_color": [0.2, 0.9, 0.5], "alpha": 0.7,
        "roughness": 0.3, "ior": 1.3, "clearcoat": 1, "anisotropy": 0.5, "transmission": 0.6, "thickness": 0.2}})");
    std::vector<ViewPictures> pictures;
    for (const MaterialData& material : {built_in, graph}) {
        Stage stage;
        stage.place(stage.add(make_sphere()), stage.add(material));
        pictures.push_back(stage.draw(looking({0, 0.3, 2}, dvec3(0), {40, 40}), {Output::linear}));
    }
    EXPECT_THAT(pictures[1].linear, testing::Pointwise(testing::FloatNear(1e-3f), pictures[0].linear));
}

TEST(Graphs, WhatIsNotANumberNeverReachesThePicture) {
    Stage stage;
    stage.place(stage.add(make_plane(vec2(2))),
                stage.add(material_of(R"({"parameters": {"zero": 0, "nought": 0}, "nodes": {
        "void": {"type": "divide", "a": "nought", "b": "zero"}, "endless": {"type": "divide", "a": 1, "b": "zero"}},
        "outputs": {"base_color": "void", "roughness": "endless", "normal": "endless", "emissive": "void"}})")),
                upright());
    EXPECT_THAT(stage.draw(head_on(4), {Output::linear}).linear,
                testing::Each(testing::AllOf(testing::Ge(0), testing::Le(1))));
}

TEST(Graphs, TheErrorMaterialIsMagentaInTheDark) {
    DarkStage stage;
    stage.place(stage.add(make_box()), stage.add(error_material()));
    const ViewPictures pictures = stage.draw(head_on(16), {Output::linear});
    size_t bright = 0;
    for (size_t pixel = 0; pixel < 256; ++pixel) bright += rgb_at(pictures, pixel) == dvec3(1, 0, 1) ? 1 : 0;
    EXPECT_NEAR(double(bright), 128, 16);
}

TEST(Graphs, CompiledShadersAreKeptOnDiskAndDamagedOnesAreMadeAgain) {
    const ScratchFolder folder;
    const gpu::ShaderSource sources[] = {{"main.comp", "#version 460\n#include \"part\"\nvoid main() {}\n"},
                                         {"part", ""}};
    const gpu::Shader original{"main", nullptr, 0, "main.comp"};
    const auto compilations = [&](std::string_view part) {
        gpu::Compiler compiler(folder.path(), shared_device()->pipelines());
        const auto shader = compiler.compile(original, sources, {"part", part});
        EXPECT_EQ(gpu::spirv_of(*shader).get()[0], 0x07230203);
        EXPECT_EQ(compiler.compile(original, sources, {"part", part}), shader);
        return compiler.compiled_count();
    };
    EXPECT_EQ(compilations("layout(local_size_x = 2) in;"), 1);
    EXPECT_EQ(compilations("layout(local_size_x = 2) in;"), 0);
    EXPECT_EQ(compilations("layout(local_size_x = 4) in;"), 1);
    for (const auto& file : std::filesystem::directory_iterator(folder.path()))
        std::filesystem::resize_file(file, file.file_size() - 4);
    EXPECT_EQ(compilations("layout(local_size_x = 4) in;"), 1);
}

TEST(CompiledShaders, OfGraphsThatAreGoneAreDroppedButForTheLatestFew) {
    CompiledShaders<int> shaders;
    const auto living = std::make_shared<const MaterialGraphData>();
    std::vector<std::weak_ptr<const gpu::Shader>> made;
    for (int key = 0; key < 40; ++key) {
        shaders.get(key, {key == 0 ? living : std::make_shared<const MaterialGraphData>()}, [&] {
            auto shader = std::make_shared<const gpu::Shader>();
            made.push_back(shader);
            return shader;
        });
        shaders.sweep();
    }
    for (int key = 0; key < 40; ++key) EXPECT_EQ(made[key].expired(), key > 0 && key < 32) << key;
}

}  // namespace
}  // namespace oriel::test
