// Classifying pixels, interpolating attributes and sampling textures.
#include <gmock/gmock.h>

#include "asset/cook/cluster/build.h"
#include "support/stage.h"

namespace oriel::test {
namespace {

/// Level n is all of grey 25 n, so a sample tells its own level of detail.
TextureSlot level_ruler() {
    TextureData texture{{.size = uvec2(512)}};
    for (uint level = 0; level < 10; ++level)
        texture.levels.emplace_back((512 >> level) * (512 >> level) * 4, level * 25);
    // Nearest magnification turns anisotropic filtering off, whose choice of level is the device's own.
    return {.texture = std::make_shared<TextureData>(texture), .sampler = {.magnify = Filter::nearest}};
}

TextureSlot texel(std::vector<std::uint8_t> rgba, bool srgb = false) {
    return {.texture = std::make_shared<TextureData>(TextureData{{uvec2(1), rgba8_format(srgb), {std::move(rgba)}}})};
}

/// A square that fills pixel_view(side), with v growing downward.
MeshData sheet(float side, uint segments = 1) {
    MeshData mesh = make_plane(vec2(side), segments);
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
        mesh.positions[i] = vec3(mesh.positions[i].x + side / 2, -mesh.positions[i].z - side / 2, 0);
        mesh.normals[i] = vec3(0, 0, 1);
        mesh.uv0[i] = vec2(mesh.positions[i].x, -mesh.positions[i].y) / side;
    }
    return mesh;
}

TEST(Textures, TheMipLevelFollowsTheClosedFormWithNoSeamsAcrossTrianglesOrClusters) {
    constexpr uvec2 size(161, 120);
    const ViewProxy view = looking({0, 1, 0}, {0, 1, -1}, size);
    const double focal = size.y / 2.0 / std::tan(view.lens.vertical_fov_radians / 2);
    MaterialData material = unlit();
    material.base_color_texture = level_ruler();
    std::vector<std::vector<float>> pictures;
    for (const uint segments : {1, 150}) {
        Stage stage;
        stage.place(stage.add(make_plane(vec2(40), segments)), stage.add(material));
        pictures.push_back(stage.draw(view, {Output::linear}).linear);
    }
    for (uint y = 70; y < size.y; ++y) {
        for (uint x = 0; x < size.x; ++x) {
            // The floor under this pixel is at (right, focal) / below.
            const double below = y + 0.5 - size.y / 2.0, right = x + 0.5 - size.x / 2.0;
            const double texels = std::hypot(right, focal) / (below * below) * 512 / 40;
            const size_t at = (y * size.x + x) * 4;
            ASSERT_NEAR(pictures[0][at] * 255 / 25, std::max(std::log2(texels), 0.0), 0.25) << x << ", " << y;
            ASSERT_NEAR(pictures[1][at] * 255 / 25, pictures[0][at] * 255 / 25, 0.05) << x << ", " << y;
        }
    }
}

TEST(Attributes, AreInterpolatedInPerspectiveAcrossAClippedTriangle) {
    Stage stage;
    MeshData floor = make_plane(vec2(20));
    for (const vec3& p : floor.positions) floor.colors.emplace_back(p.x / 20 + 0.5f, p.z / 20 + 0.5f, 0, 1);
    stage.place(stage.add(floor), stage.add(unlit()));
    const ViewProxy view = looking({0, 1, 0}, {0, 1, -1}, {64, 64});
    const double focal = 32 / std::tan(view.lens.vertical_fov_radians / 2);
    const std::vector<float> picture = stage.draw(view, {Output::linear}).linear;
    for (uint y = 41; y < 64; ++y) {
        for (uint x = 0; x < 64; ++x) {
            ASSERT_NEAR(picture[(y * 64 + x) * 4], (x - 31.5) / (y - 31.5) / 20 + 0.5, 0.001);
            ASSERT_NEAR(picture[(y * 64 + x) * 4 + 1], -focal / (y - 31.5) / 20 + 0.5, 0.001);
        }
    }
}

TEST(Attributes, FollowALineThatPassesBehindTheEyeAtAnyScale) {
    for (const double scale : {1.0, 1e12}) {
        Stage stage;
        stage.place(stage.add({.topology = Topology::lines,
                               .indices = {0, 1},
                               .positions = {{0, -1, -10}, {0, -1, 90}},
                               .colors = {vec4(0, 0, 0, 1), vec4(1)}}),
                    stage.add(unlit()), placed(dvec3(0), dvec3(scale)));
        const ViewProxy view = looking({0, 0, 0}, {0, 0, -1}, {1, 64}, {}, {.near = 0.01 * scale});
        const double focal = 32 / std::tan(view.lens.vertical_fov_radians / 2);
        const std::vector<float> picture = stage.draw(view, {Output::linear}).linear;
        for (uint y = 41; y < 64; ++y) ASSERT_NEAR(picture[y * 4], (10 - focal / (y - 31.5)) / 100, 0.001) << scale;
    }
}

TEST(Materials, EmissionOfAnyStrengthReachesTheLinearPictureAtAnyExposure) {
    for (const float strength : {1e-9f, 0.5f, 1e9f}) {
        Stage stage;
        MaterialData material = unlit(vec4(0));
        material.emissive = vec3(strength);
        stage.place(stage.add(sheet(1)), stage.add(material));
        for (const float exposure : {1e-8f, 1e4f}) {
            stage.settings.exposure.scale = exposure;
            EXPECT_NEAR(stage.draw(pixel_view({1, 1}), {Output::linear}).linear[0] / strength, 1, 0.002);
        }
    }
}

TEST(AlphaTest, CutsWhereTheTextureSaysInEverySizeClassAndMode) {
    constexpr uint side = 128;
    MaterialData material = unlit();
    material.alpha_masked = true;
    TextureData checker{{.size = uvec2(8), .levels = {{}}}};
    for (uint i = 0; i < 64; ++i) checker.levels[0].insert(checker.levels[0].end(), 4, (i + i / 8) % 2 ? 200 : 60);
    material.base_color_texture = {std::make_shared<TextureData>(checker), {.magnify = Filter::nearest}};
    std::vector<uint> expected;
    expected.reserve(side * side);
    for (uint i = 0; i < side * side; ++i) expected.push_back((i % side / 16 + i / side / 16) % 2 ? 1 : 2);
    for (const uint segments : {1, 5, 50}) {
        Stage stage;
        stage.place(stage.add(sheet(side, segments)), stage.add(material));
        stage.place(stage.add(sheet(side)), stage.add(unlit()), placed({0, 0, -1}));
        for (const RasterMode mode : raster_modes) {
            stage.settings.raster.mode = mode;
            EXPECT_TRUE(stage.draw(pixel_view(uvec2(side))).ids == expected) << segments << ", mode " << int(mode);
        }
    }
}

TEST(Materials, FiveThousandOfOneMasterShareADispatchAndKeepTheirColours) {
    constexpr uvec2 size(100, 50);
    const auto color = [](uint i) { return vec4(float(i % 64) / 64, std::floor(float(i) / 64) / 128, 0.5f, 1); };
    Stage stage;
    const MeshId tile = stage.add(sheet(1));
    for (uint i = 0; i < size.x * size.y; ++i) {
        const MaterialData glowing{.base_color = {0, 0, 0, 1}, .emissive = color(i)};
        stage.place(tile, stage.add(i % 3 == 0 ? glowing : unlit(color(i))),
                    placed({i % size.x, -std::floor(double(i) / size.x), 0}));
    }
    stage.settings.debug.view = DebugView::emissive;
    const std::vector<float> picture = stage.draw(pixel_view(size), {Output::linear}).linear;
    for (uint i = 0; i < size.x * size.y; ++i) {
        ASSERT_EQ(vec4(picture[i * 4], picture[i * 4 + 1], picture[i * 4 + 2], 1), color(i)) << i;
    }
    const auto shades = [](const PassTiming& pass) { return pass.name.starts_with("shade."); };
    EXPECT_EQ(std::ranges::count_if(stage.report.passes, shades), 2);
}

TEST(Materials, EachTextureScalesItsOwnChannelOfTheGBuffer) {
    Stage stage;
    stage.place(stage.add(sheet(1)), stage.add(MaterialData{.base_color = {0.5f, 1, 1, 1},
                                                            .metallic = 0.5f,
                                                            .roughness = 0.25f,
                                                            .emissive = vec3(3),
                                                            .occlusion_strength = 0.5f,
                                                            .base_color_texture = texel({188, 0, 0, 255}, true),
                                                            .metallic_roughness_texture = texel({0, 204, 102, 255}),
                                                            .occlusion_texture = texel({51, 0, 0, 255}),
                                                            .emissive_texture = texel({188, 0, 0, 255}, true)}));
    const auto shown = [&](DebugView view) {
        stage.settings.debug.view = view;
        return stage.draw(pixel_view({1, 1}), {Output::display, Output::linear});
    };
    EXPECT_NEAR(shown(DebugView::base_color).linear[0], 0.5 * 0.503, 0.003);
    EXPECT_NEAR(shown(DebugView::emissive).linear[0], 3 * 0.503, 0.01);
    EXPECT_NEAR(shown(DebugView::roughness).display[0], 0.25 * 204, 1);
    EXPECT_NEAR(shown(DebugView::metallic).display[0], 0.5 * 102, 1);
    EXPECT_NEAR(shown(DebugView::occlusion).display[0], 0.6 * 255, 1);
}

TEST(Materials, ANormalMapTiltsAlongTheTextureWithOrWithoutTangentsMirroredOrFromBehind) {
    const MaterialData material = two_sided({.normal_texture = texel({204, 153, 230, 255})});
    const vec3 bump = glm::normalize(vec3(204, 153, 230) / 127.5f - 1.0f);
    for (const bool with_tangents : {false, true}) {
        for (const vec3 scale : {vec3(1), vec3(-1, 1, 1), vec3(1, -3, 1), vec3(-1, 1, -1)}) {
            Stage stage;
            MeshData mesh = sheet(8);
            if (with_tangents) mesh.tangents.assign(4, vec4(1, 0, 0, 1));
            stage.place(stage.add(mesh), stage.add(material), placed(dvec3(0), scale) * placed({-4, 4, 0}));
            const std::vector<float> normal = stage.draw(pixel_view({1, 1}), {Output::normal}).normal;
            const vec3 expected = bump * glm::sign(scale) * scale.z;
            EXPECT_LT(glm::distance(vec3(normal[0], normal[1], normal[2]), expected), 0.002f)
                << with_tangents << " " << scale.x << " " << scale.y << " " << scale.z;
        }
    }
}

TEST(DebugViews, TellApartWhatTheyName) {
    Stage stage;
    const MeshId mesh = stage.add(sheet(64, 16));
    const MaterialId materials[] = {stage.add(MaterialData{.name = "oak"}), stage.add(MaterialData{.name = "ash"})};
    for (int i = 0; i < 3; ++i) stage.place(mesh, materials[i % 2], placed({i * 64, 0, 0}));
    const auto colors = [&](DebugView view) {
        stage.settings.debug.view = view;
        const std::vector<std::uint8_t> display = stage.draw(pixel_view({192, 64}), {Output::display}).display;
        std::set<uint> distinct;
        for (size_t i = 0; i < display.size(); i += 4)
            distinct.insert(display[i] << 16 | display[i + 1] << 8 | display[i + 2]);
        return distinct.size();
    };
    EXPECT_EQ(colors(DebugView::materials), 2);
    EXPECT_EQ(colors(DebugView::instances), 3);
    EXPECT_EQ(colors(DebugView::clusters), 3 * build_clusters(sheet(64, 16), 0, Detail::source_only).cluster_count);
    EXPECT_NEAR(double(colors(DebugView::triangles)), 3 * 512, 3);
    EXPECT_EQ(colors(DebugView::triangle_size), 1);
    EXPECT_EQ(colors(DebugView::lod_level), 1);
}

}  // namespace
}  // namespace oriel::test
