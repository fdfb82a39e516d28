// glTF's material extensions against furnaces and closed forms.
#include <gmock/gmock.h>

#include "support/shade.h"
#include "support/sheets.h"

namespace oriel::test {
namespace {

using std::numbers::pi;

struct Finish {
    const char* name;
    MaterialData material;
    double tolerance = 0.03;  // under many lights
};

/// White, and wide enough for a few thousand lights to sample.
std::vector<Finish> white_finishes() {
    const auto paint = [](const MaterialLobes& lobes, float metallic = 0) {
        return MaterialData{.metallic = metallic, .roughness = 0.5f, .lobes = lobes};
    };
    return {{"ior", paint({.ior = 2.4f})},
            {"specular", paint({.specular = 0.5f, .specular_color = vec3(5)})},
            {"clear coat", paint({.clearcoat = 1, .clearcoat_roughness = 0.45f})},
            {"coated metal", paint({.clearcoat = 0.7f, .clearcoat_roughness = 0.8f}, 1)},
            {"sheen", paint({.sheen_color = vec3(1), .sheen_roughness = 0.5f})},
            {"rough sheen", paint({.sheen_color = vec3(1), .sheen_roughness = 1})},
            {"anisotropy", paint({.anisotropy = 0.7f, .anisotropy_radians = 1}, 1), 0.1},
            {"iridescent metal", paint({.iridescence = 1}, 1)},
            {"leaf", paint({.diffuse_transmission = 0.4f})},
            {"all at once", paint({.ior = 1.8f,
                                   .clearcoat = 0.5f,
                                   .clearcoat_roughness = 0.5f,
                                   .sheen_color = vec3(0.5f),
                                   .sheen_roughness = 0.7f,
                                   .anisotropy = 0.4f,
                                   .diffuse_transmission = 0.3f})}};
}

class Lobed : public testing::Test {
protected:
    ViewPictures draw_balls(const std::vector<Finish>& finishes, uint side) {
        const MeshId ball = stage.add(make_sphere());
        for (size_t i = 0; i < finishes.size(); ++i) {
            stage.place(ball, stage.add(finishes[i].material), placed({double(i) + 0.5, 0, 0}));
        }
        ViewProxy row = head_on(side);
        row.size.x *= uint(finishes.size());
        row.eye.x = double(finishes.size()) / 2;
        return stage.draw(row, every_output);
    }

    /// What a sheet that faces the camera shows.
    dvec3 shown_by(const MaterialData& material) {
        stage.apply(command::RebindMaterials{{{sheet(), square, stage.add(material), 1}}});
        return rgb_at(stage.draw(head_on(1, 0.1), {Output::linear}), 0);
    }

    InstanceId sheet() {
        if (!sheet_) sheet_ = stage.place(square, stage.matte, upright());
        return *sheet_;
    }

    void sun_from(const dvec3& direction) {
        stage.light(0, {.type = LightType::directional}, shining(direction, dvec3(0)));
    }

    DarkStage stage;
    MeshId square = stage.add(make_plane());

private:
    std::optional<InstanceId> sheet_;
};

TEST_F(Lobed, AWhiteFurnaceHidesEachOfThem) {
    stage.apply(command::SetWorld{{}, {white_sky}});
    const std::vector<Finish> finishes = white_finishes();
    const ViewPictures pictures = draw_balls(finishes, 24);
    EXPECT_GT(std::ranges::count(pictures.ids, finishes.size()), 400);
    for (size_t pixel = 0; pixel < pictures.ids.size(); ++pixel) {
        ASSERT_LT(largest_difference(rgb_at(pictures, pixel), dvec3(1)), 0.01)
            << finishes[pictures.ids[pixel] - 1].name;
    }
}

// The environment's shares come from a table, and this sums the lobes themselves.
TEST_F(Lobed, AFurnaceOfDirectionalLightsHidesThemToo) {
    constexpr uint light_count = 3000;
    for (uint i = 0; i < light_count; ++i) {
        const double height = 1 - (2 * i + 1.0) / light_count;
        const double angle = 2 * pi * std::numbers::phi * i;
        const dvec2 level = dvec2(std::cos(angle), std::sin(angle)) * std::sqrt(1 - height * height);
        stage.light(i, {.type = LightType::directional, .intensity = 4 * pi / light_count, .casts_shadows = false},
                    shining({level.x, height, level.y}, dvec3(0)));
    }
    const std::vector<Finish> finishes = white_finishes();
    const ViewPictures pictures = draw_balls(finishes, 9);
    for (size_t pixel = 0; pixel < pictures.ids.size(); ++pixel) {
        if (pictures.normal[pixel * 3 + 2] < 0.4f) continue;
        const Finish& finish = finishes[pictures.ids[pixel] - 1];
        EXPECT_LT(largest_difference(rgb_at(pictures, pixel), dvec3(1)), finish.tolerance) << finish.name;
    }
}

TEST_F(Lobed, BlackSurfacesReflectWhatFresnelSaysHeadOn) {
    stage.apply(command::SetWorld{{}, {white_sky}});
    const auto black = [&](const MaterialLobes& lobes) {
        return shown_by({.base_color = {0, 0, 0, 1}, .metallic = 0, .roughness = 0, .lobes = lobes});
    };
    EXPECT_NEAR(black({.ior = 2.42f}).g, std::pow(1.42 / 3.42, 2), 1e-3);
    EXPECT_NEAR(black({.ior = 0}).g, 1, 1e-3);
    EXPECT_LT(largest_difference(black({.specular = 0.5f, .specular_color = {1, 4, 50}}), dvec3(0.02, 0.08, 0.5)),
              3e-3);
    EXPECT_NEAR(black({.clearcoat = 1}).g, 0.04 + 0.96 * 0.04, 1e-3);

    // Airy's sum for green light, at a quarter and at a half of its wave in the film.
    for (const double waves : {0.25, 0.5}) {
        const double top = (1 - 1.4) / (1 + 1.4);
        const double bottom = (1.4 - 2.0) / (1.4 + 2.0);
        const double beat = 2 * top * bottom * std::cos(4 * pi * waves);
        const double airy = (top * top + bottom * bottom + beat) / (1 + top * top * bottom * bottom + beat);
        const auto nanometres = float(waves * 545 / 1.4);
        const dvec3 filmed =
            black({.ior = 2, .iridescence = 1, .iridescence_ior = 1.4f, .iridescence_thickness = vec2(nanometres)});
        EXPECT_NEAR(filmed.g, airy, 0.005) << waves;
    }
}

TEST_F(Lobed, AFilmOnWhitePaintGivesNoMoreLightThanItGets) {
    stage.apply(command::SetWorld{{}, {white_sky}});
    for (const float nanometres : {50.0f, 250.0f, 400.0f, 1000.0f}) {
        const dvec3 color =
            shown_by({.metallic = 0,
                      .roughness = 0.2f,
                      .lobes = {.iridescence = 1, .iridescence_ior = 2, .iridescence_thickness = vec2(nanometres)}});
        EXPECT_NEAR(std::max({color.r, color.g, color.b}), 1, 0.005) << nanometres;
    }
}

TEST_F(Lobed, AHighlightStretchesAlongTheTangentAsAnisotropicGgxDoes) {
    const double narrow = 0.2 * 0.2;
    const double wide = glm::mix(narrow, 1.0, 0.3 * 0.3);
    const double tilt = 0.05;  // of the halfway vector
    const auto density = [&](double alpha) {
        return 1 /
               (pi * narrow * wide * std::pow(std::pow(std::sin(tilt) / alpha, 2) + std::pow(std::cos(tilt), 2), 2));
    };
    for (const double turn : {0.0, 0.7}) {
        const MaterialData brushed{.roughness = 0.2f, .lobes = {.anisotropy = 0.3f, .anisotropy_radians = float(turn)}};
        for (const double across : {0.0, pi / 2}) {
            sun_from({dvec2(std::cos(turn + across), std::sin(turn + across)) * std::tan(2 * tilt), 1});
            EXPECT_NEAR(shown_by(brushed).r / (density(across == 0 ? wide : narrow) / 4), 1, 0.04) << turn << across;
        }
    }
}

TEST_F(Lobed, ALeafShowsTheLightBehindItUnlessThatIsShadowed) {
    const MaterialData leaf{
        .base_color = {0, 1, 0, 1},
        .metallic = 0,
        .double_sided = true,
        .lobes = {.specular = 0, .diffuse_transmission = 0.4f, .diffuse_transmission_color = {1, 1, 0}}};
    sun_from({3, 0, 4});
    EXPECT_LT(largest_difference(shown_by(leaf), dvec3(0, 0.6, 0) * 0.8 / pi), 1e-3);
    sun_from({3, 0, -4});
    EXPECT_LT(largest_difference(shown_by(leaf), dvec3(0.4, 0.4, 0) * 0.8 / pi), 1e-3);
    stage.light(0, {.intensity = 25}, shining({3, 0, -4}, dvec3(0)));
    EXPECT_LT(largest_difference(shown_by(leaf), dvec3(0.4, 0.4, 0) * 0.8 / pi), 1e-3);
    stage.place(stage.add(make_box()), stage.matte, placed({1.5, 0, -2}));
    EXPECT_EQ(shown_by(leaf), dvec3(0));
    sun_from({3, 0, -4});
    EXPECT_EQ(shown_by(leaf), dvec3(0));
}

TEST_F(Lobed, ALeafWhoseNormalsAreBentAwayDoesNotShadowItself) {
    MeshData blade = make_plane();
    std::ranges::fill(blade.normals, glm::normalize(vec3(1, 0.3f, 0)));
    stage.place(stage.add(blade), stage.add(MaterialData{.metallic = 0, .lobes = {.diffuse_transmission = 0.5f}}),
                upright());
    for (const dvec3& from : {dvec3(2, 0, -1), dvec3(-2, 0, 1)}) {
        sun_from(from);
        EXPECT_NEAR(Shade(stage, head_on(9)).lit_share(40), 1, 1e-3) << from.x;
    }
}

TEST_F(Lobed, EachTextureMultipliesItsFactorByTheChannelThatGltfNames) {
    stage.apply(command::SetWorld{});
    sun_from({1, 2, 3});
    const TextureSlot texel{
        std::make_shared<TextureData>(TextureData{{uvec2(1), PixelFormat::rgba8, {{204, 153, 102, 51}}}})};
    const vec3 rgb(0.8f, 0.6f, 0.4f);
    const MaterialLobes factors{.specular = 0.2f,
                                .specular_color = rgb,
                                .clearcoat = 0.8f,
                                .clearcoat_roughness = 0.6f,
                                .sheen_color = rgb,
                                .sheen_roughness = 0.2f,
                                .anisotropy = 0.4f,
                                .anisotropy_radians = std::atan2(0.2f, 0.6f),
                                .iridescence = 0.8f,
                                .iridescence_thickness = vec2(280),
                                .transmission = 0.8f,
                                .thickness = 0.6f,
                                .attenuation_distance = 1,
                                .attenuation_color = rgb,
                                .diffuse_transmission = 0.2f,
                                .diffuse_transmission_color = rgb};
    MaterialLobes textured{.clearcoat = 1,
                           .clearcoat_roughness = 1,
                           .sheen_color = vec3(1),
                           .sheen_roughness = 1,
                           .anisotropy = 1,
                           .iridescence = 1,
                           .transmission = 1,
                           .thickness = 1,
                           .attenuation_distance = 1,
                           .attenuation_color = rgb,
                           .diffuse_transmission = 1};
    for (TextureSlot* slot : lobe_slots(textured)) *slot = texel;
    textured.clearcoat_normal_texture = {};
    const auto paint = [](const MaterialLobes& lobes) {
        return MaterialData{.metallic = 0, .roughness = 0.4f, .lobes = lobes};
    };
    EXPECT_LT(largest_difference(shown_by(paint(textured)), shown_by(paint(factors))), 1e-3);
}

TEST_F(Lobed, PlainMaterialsKeepTheirBytesAndTheirPassesBesideLobedOnes) {
    stage.apply(command::SetWorld{});
    add_clutter(stage, 1, 40);
    const ViewProxy view = looking({0, 6, 12}, dvec3(0), {64, 48});
    const auto ran = [&](const char* name) { return std::ranges::count(stage.report.passes, name, &PassTiming::name); };
    const ViewPictures plain = stage.draw(view, every_output);
    EXPECT_EQ(ran("shade.lobed") + ran("fused.general") + ran("layers.blend"), 0);
    stage.place(square, stage.add(MaterialData{.lobes = {.clearcoat = 1}}), placed({0, -50, 0}));
    EXPECT_EQ(stage.draw(view, every_output).linear, plain.linear);
    EXPECT_EQ(ran("shade.lobed") + ran("fused.general"), 2);
}

}  // namespace
}  // namespace oriel::test
