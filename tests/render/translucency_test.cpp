// Translucent layers against exact sorting, and glass against Fresnel, Beer-Lambert and Snell.
#include <gmock/gmock.h>

#include <numeric>

#include "support/shade.h"
#include "support/sheets.h"

namespace oriel::test {
namespace {

MaterialData blended(MaterialData material, Blending blending = Blending::alpha) {
    material.blending = blending;
    return material;
}

MaterialData glass(MaterialLobes lobes = {}, float roughness = 0) {
    lobes.transmission = 1;
    return {.metallic = 0, .roughness = roughness, .lobes = lobes};
}

/// A square of side 4 at z = depth + slope . (x, y).
struct Pane {
    vec4 color;
    double depth = 0;
    dvec2 slope{0};
    Blending blending = Blending::alpha;

    double depth_at(const dvec2& point) const { return depth + glm::dot(slope, point); }
};

dvec4 sorted_blend(std::vector<Pane> panes, const dvec2& point, dvec4 behind) {
    std::ranges::sort(panes, {}, [&](const Pane& pane) { return pane.depth_at(point); });
    for (const Pane& pane : panes) {
        const double alpha = pane.color.a;
        behind = pane.blending == Blending::additive ? behind + dvec4(dvec3(pane.color) * alpha, 0)
                                                     : glm::mix(behind, dvec4(dvec3(pane.color), 1), alpha);
    }
    return behind;
}

class Translucency : public testing::Test {
protected:
    Translucency() { stage.settings.environment.background = false; }

    static void add_panes(Stage& target, std::span<const Pane> panes, uint segments = 1) {
        const MeshId square = target.add(make_plane(vec2(4), segments));
        for (const Pane& pane : panes) {
            dmat4 shear = placed({0, 0, pane.depth});
            shear[0].z = pane.slope.x;
            shear[1].z = pane.slope.y;
            target.place(square, target.add(blended(unlit(pane.color), pane.blending)), shear * upright());
        }
    }

    static std::vector<Pane> random_panes(uint seed, uint count, double largest_alpha, double slope) {
        Dice dice(seed);
        std::vector<Pane> panes;
        for (uint i = 0; i < count; ++i) {
            const dvec4 color(dice.point(0.5) + 0.5, dice.between(0.01, largest_alpha));
            panes.push_back({color, 12 * std::pow(dice.between(0, 1), 1 + seed % 3) - 6, dvec2(dice.point(slope))});
        }
        return panes;
    }

    /// Over all pixels of `head_on` and all channels.
    static double worst_error(const ViewPictures& pictures, const std::vector<Pane>& panes, dvec4 behind = dvec4(0)) {
        double worst = 0;
        const uint side = pictures.size.width;
        for (uint pixel = 0; pixel < side * side; ++pixel) {
            const dvec2 point = ((dvec2(pixel % side, pixel / side) + 0.5) / double(side) - 0.5) * dvec2(1, -1);
            const double error = largest_difference(rgba_at(pictures, pixel), sorted_blend(panes, point, behind));
            if (!(error <= worst)) worst = error;
        }
        return worst;
    }

    InstanceId add_sheet(const MaterialData& material, const dvec3& position, double side = 4) {
        return stage.place(square, stage.add(material), upright(position, dvec3(side)));
    }

    /// White where x is above 0.
    void add_edge(double depth) {
        add_sheet(unlit({0, 0, 0, 1}), {-2, 0, depth});
        add_sheet(unlit(), {2, 0, depth});
    }

    dvec4 center() { return rgba_at(stage.draw(head_on(1), {Output::linear}), 0); }

    DarkStage stage;
    MeshId square = stage.add(make_plane());
};

TEST_F(Translucency, IntersectingPanesInAnyOrderEqualExactSorting) {
    for (uint seed = 0; seed < 6; ++seed) {
        std::vector<Pane> panes = random_panes(seed, 8, 0.9, 2);
        for (Pane& pane : panes) pane.depth /= 6;
        panes[0].blending = Blending::additive;
        std::vector<float> first;
        for (const RasterMode mode : raster_modes) {
            Stage each;
            each.settings.environment.background = false;
            each.settings.raster.mode = mode;
            add_panes(each, panes, seed % 2 == 0 ? 1 : 96);
            const ViewPictures pictures = each.draw(head_on(33), {Output::linear});
            EXPECT_LT(worst_error(pictures, panes), 1e-5) << seed;
            if (first.empty()) first = pictures.linear;
            EXPECT_EQ(pictures.linear, first);
            std::ranges::rotate(panes, panes.begin() + 3);
            std::ranges::reverse(panes);
        }
    }
}

// Low alphas leave most of the picture to the moments.
TEST_F(Translucency, SixtyFourLayersAtUnevenDepthsAreWithinThreePercent) {
    double worst = 0;
    for (uint seed = 0; seed < 12; ++seed) {
        const std::vector<Pane> panes = random_panes(seed, 64, std::array{1.0, 0.4, 0.15, 0.05}[seed % 4], 1);
        Stage each({.paranoid = seed == 0});
        each.place(each.add(make_plane(vec2(4))), each.add(unlit({1, 0.5f, 0, 1})), upright({0, 0, -9}));
        add_panes(each, panes, seed < 9 ? 1 : 40);
        const ViewPictures pictures = each.draw(head_on(16), {Output::linear});
        worst = std::max(worst, worst_error(pictures, panes, {1, 0.5, 0, 1}));
        EXPECT_EQ(each.draw(head_on(16), {Output::linear}).linear, pictures.linear);
    }
    std::printf("the largest error among 64 layers is %.4f\n", worst);
    EXPECT_LT(worst, 0.03);
}

TEST_F(Translucency, MemoryDoesNotGrowWithTheNumberOfLayers) {
    add_panes(stage, random_panes(1, 16, 0.1, 0));
    stage.draw(head_on(32), {Output::linear});
    std::vector<InstanceProxy> more(2000);
    const MaterialId haze = stage.add(blended(unlit({1, 1, 1, 0.002f})));
    for (uint i = 0; i < more.size(); ++i) more[i] = stage.proxy(square, haze, upright({0, 0, 7 + i * 1e-3}, dvec3(4)));
    stage.apply(command::AddInstances{{}, more});
    double clear = std::pow(1 - 0.002, 2000);
    for (const Pane& pane : random_panes(1, 16, 0.1, 0)) clear *= 1 - pane.color.a;
    // Two million fragments, and no queue has had to grow.
    EXPECT_NEAR(rgba_at(stage.draw(head_on(32), {Output::linear}), 500).a, 1 - clear, 1e-4);
    EXPECT_EQ(stage.report.redraws, 0);
}

TEST_F(Translucency, CoplanarLayersBlendByTheirIdsUntilThereAreTooMany) {
    const std::vector<Pane> few{{{1, 0, 0, 0.5f}}, {{0, 1, 0, 0.5f}}};
    add_panes(stage, few);
    EXPECT_LT(largest_difference(center(), dvec4(0.25, 0.5, 0, 0.75)), 1e-6);
    for (uint i = 0; i < 6; ++i) add_panes(stage, few);
    // Fourteen at one depth have no order, and share what they cover.
    EXPECT_LT(largest_difference(center(), dvec4(0.5, 0.5, 0, 1)), 1e-3);
}

TEST_F(Translucency, WhatIsOpaqueHidesTheLayersBehindIt) {
    add_sheet(blended(unlit({1, 0, 0, 0.5f})), {0, 0, -1});
    add_sheet(unlit({0, 1, 0, 1}), {0, 0, 0});
    add_sheet(blended(unlit({0, 0, 1, 0.25f})), {0, 0, 1});
    EXPECT_LT(largest_difference(center(), dvec4(0, 0.75, 0.25, 1)), 1e-6);
}

TEST_F(Translucency, AFullyCoveringLayerIsLitAndShadowedAsAnOpaqueSurfaceIs) {
    std::vector<ViewPictures> pictures;
    for (const Blending blending : {Blending::opaque, Blending::alpha}) {
        Stage each;
        const MaterialData paint{.base_color = {1, 0.25f, 0.04f, 1}, .metallic = 0, .roughness = 0.4f};
        each.place(each.add(make_plane(vec2(8))), each.add(blended(paint, blending)));
        each.place(each.add(make_box()), each.add(paint), placed({0, 1, 0}));
        each.apply(command::SetLight{.light = {.type = LightType::directional, .intensity = 3},
                                     .world_from_light = shining({1, 2, 0}, dvec3(0))});
        each.apply(command::SetLight{
            .id = LightId(1), .light = {.intensity = 20}, .world_from_light = shining({-1, 3, -1}, dvec3(0))});
        pictures.push_back(each.draw(looking({0, 4, 5}, dvec3(0), {96, 64}), every_output));
    }
    EXPECT_THAT(pictures[1].linear, testing::Pointwise(testing::FloatNear(0.03f), pictures[0].linear));
    EXPECT_EQ(pictures[1].ids, pictures[0].ids);
    EXPECT_EQ(pictures[1].depth, pictures[0].depth);
    EXPECT_EQ(pictures[1].normal, pictures[0].normal);
}

TEST_F(Translucency, LayersCastShadowsAndShowInLabelsWhereTheyAreMoreThanHalfOpaque) {
    const MaterialData kinds[] = {blended(unlit({1, 1, 1, 0.6f})), blended(unlit({1, 1, 1, 0.4f})), glass(),
                                  blended(unlit(), Blending::additive)};
    add_sheet({.metallic = 0}, dvec3(0), 20);
    for (int i = 0; i < 4; ++i) add_sheet(kinds[i], {2 * i - 3, 1, 2}, 1.5);
    stage.light(0, {.type = LightType::directional}, shining({0, 1, 1}, dvec3(0)));
    const Shade shade(stage, head_on(64, 8));
    const std::vector<float> depth_alone = stage.draw(shade.view, {Output::depth}).depth;
    for (size_t i = 0; i < 4; ++i) {
        const size_t on_layer = 24 * 64 + 8 + 16 * i;
        EXPECT_EQ(shade.pictures.ids[on_layer], i % 2 == 0 ? i + 2 : 1) << i;
        EXPECT_NEAR(depth_alone[on_layer], i % 2 == 0 ? 8 : 10, 1e-4) << i;
        EXPECT_NEAR(shade.lit_share(on_layer + size_t{16} * 64), i == 0 ? 0 : 1, 1e-3) << i;
    }
}

TEST_F(Translucency, OnlyWhatTransmitsAHalfOrMoreLosesItsShadow) {
    MaterialData window = glass();
    window.lobes.transmission_texture = {
        std::make_shared<TextureData>(TextureData{{{2, 1}, PixelFormat::rgba8, {{0, 0, 0, 0, 255, 0, 0, 0}}}}),
        {.magnify = Filter::nearest, .minify = Filter::nearest}};
    MaterialData wax = glass();
    wax.lobes.transmission = 0.3f;
    add_sheet({.metallic = 0}, dvec3(0), 20);
    add_sheet(window, {-2, 2, 4}, 3);
    add_sheet(wax, {2, 2, 4}, 3);
    stage.light(0, {.type = LightType::directional}, shining({0, 1, 1}, dvec3(0)));
    const Shade shade(stage, head_on(64, 8));
    for (const auto& [column, share] : {std::pair(10, 0), {22, 1}, {48, 0}})
        EXPECT_NEAR(shade.lit_share(48 * 64 + column), share, 1e-3) << column;
}

TEST_F(Translucency, DecalsStayOnWhatIsOpaqueAndOffTheLayers) {
    add_sheet({.base_color = {1, 0, 0, 1}}, dvec3(0));
    add_sheet(blended({.base_color = {0, 0, 1, 1}}), {2, 0, 0.1});
    stage.apply(
        command::SetDecal{.decal = {.size = vec3(4), .material = stage.add(MaterialData{.base_color = {0, 1, 0, 1}})}});
    stage.settings.debug.view = DebugView::base_color;
    const ViewPictures pictures = stage.draw(head_on(2), {Output::linear});
    EXPECT_LT(largest_difference(rgb_at(pictures, 0), dvec3(0, 1, 0)), 0.01);
    EXPECT_LT(largest_difference(rgb_at(pictures, 1), dvec3(0, 0, 1)), 0.01);
}

TEST_F(Translucency, GlassPassesWhatFresnelAndBeerLambertLeave) {
    add_sheet(unlit(), {0, 0, -1});
    const vec3 tint(0.9f, 0.5f, 0.1f);
    add_sheet(glass({.ior = 2, .thickness = 0.75f, .attenuation_distance = 2, .attenuation_color = tint}), dvec3(0));
    // The sheet's scale of 4 makes it 3 m thick.
    const dvec3 expected = glm::pow(dvec3(tint), dvec3(1.5)) * (1 - 1.0 / 9);
    EXPECT_LT(largest_difference(center(), dvec4(expected, 1)), 2e-3);
}

TEST_F(Translucency, ATiltedSlabShiftsWhatIsBehindItBySnellsLaw) {
    add_edge(-5);
    const double incidence = 0.8;
    const double refraction = std::asin(std::sin(incidence) / 1.5);
    stage.place(square, stage.add(glass({.thickness = 0.25f})), placed(dvec3(0), dvec3(4), incidence) * upright());
    const ViewPictures pictures = stage.draw(head_on(100), {Output::linear});
    double white_pixels = 0;
    for (size_t x = 0; x < 100; ++x) white_pixels += rgb_at(pictures, 5000 + x).r / rgb_at(pictures, 5099).r;
    EXPECT_NEAR(white_pixels, 50 - 100 * std::sin(incidence - refraction), 0.1);
}

TEST_F(Translucency, RougherGlassBlursMoreAndKeepsTheLight) {
    add_edge(-5);
    const InstanceId pane = add_sheet(glass(), dvec3(0));
    size_t narrower = 0;
    for (const float roughness : {0.0f, 0.3f, 0.5f, 0.8f}) {
        stage.apply(command::RebindMaterials{{{pane, square, stage.add(glass({.specular = 0}, roughness)), 3}}});
        const ViewPictures pictures = stage.draw(head_on(128), {Output::linear});
        std::vector<double> row(128);
        for (size_t x = 0; x < row.size(); ++x) row[x] = rgb_at(pictures, size_t{64} * 128 + x).r;
        const auto width =
            size_t(std::ranges::count_if(row, [](double value) { return value > 0.02 && value < 0.98; }));
        EXPECT_TRUE(roughness == 0 ? width == 0 : width > narrower) << roughness << ": " << width;
        EXPECT_NEAR(std::reduce(row.begin(), row.end()), 64, 0.1);
        narrower = width;
    }
}

TEST_F(Translucency, ClearGlassVanishesInAWhiteFurnaceWithOrWithoutABackground) {
    stage.apply(command::SetWorld{{}, {white_sky}});
    stage.place(stage.add(make_sphere()), stage.add(two_sided(glass({.thickness = 0.5f}, 0.3f))));
    for (const bool background : {true, false}) {
        stage.settings.environment.background = background;
        const ViewPictures pictures = stage.draw(head_on(32, 1.2), every_output);
        for (size_t pixel = 0; pixel < pictures.ids.size(); ++pixel) {
            if (pictures.ids[pixel] != 0) {
                ASSERT_LT(largest_difference(rgba_at(pictures, pixel), dvec4(1)), 0.01);
            }
        }
    }
}

TEST_F(Translucency, AViewAmongOthersEqualsThatViewAlone) {
    add_edge(-8);
    add_panes(stage, random_panes(2, 20, 0.3, 1));
    add_sheet(glass({.thickness = 0.1f}, 0.6f), {0, 0, 9.5});
    const ViewProxy views[] = {looking({1, 0, 12}, dvec3(0), {37, 29}), head_on(45),
                               looking({-1, 1, 11}, dvec3(0), {41, 3})};
    const RenderedFrame together = stage.draw_all(views, every_output);
    for (size_t i = 0; i < std::size(views); ++i) {
        EXPECT_TRUE(same_pictures(together.views[i], stage.draw(views[i], every_output))) << i;
    }
}

}  // namespace
}  // namespace oriel::test
