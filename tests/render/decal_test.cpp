// Decals against closed forms.
#include <gmock/gmock.h>

#include <cmath>

#include "support/stage.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;

constexpr OutputSet outputs{Output::linear, Output::depth, Output::normal};
constexpr double quarter_turn = std::numbers::pi / 2;
constexpr uvec2 size(96, 64);

/// Projects down onto a floor, with the top of its texture toward -Z.
dmat4 downward(dvec3 position, double spin = 0) {
    return placed(position, dvec3(1), spin) * placed(dvec3(0), dvec3(1), -quarter_turn, {1, 0, 0});
}

TextureSlot texels(uvec2 extent, std::vector<std::uint8_t> rgba) {
    return {.texture = std::make_shared<TextureData>(TextureData{{extent, PixelFormat::rgba8, {std::move(rgba)}}}),
            .sampler = {.magnify = Filter::nearest, .minify = Filter::nearest}};
}

vec3 color_at(const ViewPictures& pictures, std::size_t pixel) {
    return {pictures.linear[pixel * 4], pictures.linear[pixel * 4 + 1], pictures.linear[pixel * 4 + 2]};
}

/// Where the ray through a pixel meets the plane y = 0, if it does.
std::optional<dvec3> on_floor(const ViewProxy& view, dvec2 pixel) {
    const dvec2 at = (pixel + 0.5 - dvec2(size) / 2.0) / double(size.y) * dvec2(1, -1);
    const Lens& lens = view.lens;
    const dvec3 origin = view.eye + view.world_from_view * dvec3(lens.orthographic ? at * lens.height : dvec2(0), 0);
    const dvec3 ray = view.world_from_view *
                      dvec3(lens.orthographic ? dvec2(0) : at * 2.0 * std::tan(lens.vertical_fov_radians / 2), -1);
    return ray.y < 0 ? std::optional(origin - ray * (origin.y / ray.y)) : std::nullopt;
}

class Decals : public testing::Test {
protected:
    struct Painted {
        DecalData decal;
        dmat4 decal_from_world;
        vec4 color;
    };

    InstanceId add_floor(dvec3 at = dvec3(0), WorldId world = {}, const MaterialData& material = unlit({0, 0, 0, 1})) {
        return stage.place(stage.add(make_plane(vec2(200))), stage.add(material), placed(at), world);
    }

    DecalId add(const DecalData& decal, const dmat4& transform, WorldId world = {}) {
        stage.apply(command::SetDecal{world, DecalId(next_id), decal, transform});
        return DecalId(next_id++);
    }

    /// Returns them from the lowest up.
    std::vector<Painted> scatter(uint count, double largest, dvec3 origin = dvec3(0), WorldId world = {}) {
        Dice dice(count);
        std::vector<std::pair<vec4, MaterialId>> paints(16);
        for (auto& [color, id] : paints)
            id = stage.add(MaterialData{.base_color = color = vec4(dice.point(0.5) + 0.5, dice.between(0.3, 1))});
        std::vector<Painted> painted;
        for (uint i = 0; i < count; ++i) {
            const DecalData decal{.size = (dice.point(0.4) + 0.6) * largest,
                                  .material = paints[i % 16].second,
                                  .order = dice.whole(-2, 2),
                                  .rank = count - i};
            const dvec3 position = dice.point(4) * dvec3(1, largest / 10, 1);
            const double spin = dice.between(0, 6);
            add(decal, downward(origin + position, spin), world);
            painted.push_back({decal, glm::inverse(downward(position, spin)), paints[i % 16].first});
        }
        std::ranges::sort(painted, {}, [](const Painted& own) { return std::pair(own.decal.order, own.decal.rank); });
        return painted;
    }

    /// Pixels within a millimetre of a box's side are not judged.
    static void expect_as_painted(const ViewPictures& pictures, const ViewProxy& view,
                                  const std::vector<Painted>& painted) {
        uint coloured = 0;
        for (uint pixel = 0; pixel < size.x * size.y; ++pixel) {
            const std::optional<dvec3> point = on_floor(view, uvec2(pixel % size.x, pixel / size.x));
            if (!point || pictures.depth[pixel] == 0) continue;
            vec3 expected(0);
            bool is_close = false;
            for (const auto& [decal, decal_from_world, color] : painted) {
                const dvec3 beyond = glm::abs(dvec3(decal_from_world * dvec4(*point, 1))) - dvec3(decal.size) / 2.0;
                const double outside = std::max({beyond.x, beyond.y, beyond.z});
                is_close |= std::abs(outside) < 1e-3;
                if (outside < 0) expected = glm::mix(expected, vec3(color), color.a);
            }
            if (is_close) continue;
            ASSERT_LT(glm::distance(color_at(pictures, pixel), expected), 0.004f) << "pixel " << pixel;
            coloured += expected != vec3(0);
        }
        EXPECT_GT(coloured, 300);
    }

    static ViewProxy from_above() {
        return {.size = size,
                .eye = {0, 5, 0},
                .world_from_view = dmat3(downward(dvec3(0))),
                .lens = {.orthographic = true, .height = 4, .far = 20}};
    }

    Stage stage;
    uint next_id = 0;
    const std::size_t middle = size.y / 2 * size.x + size.x / 2;
};

TEST_F(Decals, AFewOrThousandsLandInTheirBoxesAndInTheirOrder) {
    for (const auto& [count, largest] : {std::pair(6u, 6.0), {2500u, 0.4}}) {
        const WorldId world = stage.add_world();
        add_floor(dvec3(0), world);
        const std::vector<Painted> painted = scatter(count, largest, dvec3(0), world);
        for (const Lens& lens : {Lens{}, Lens{.orthographic = true, .height = 6, .far = 50}}) {
            const ViewProxy view = looking({1, 4, 6}, {0, 0, 0}, size, world, lens);
            expect_as_painted(stage.draw(view, outputs), view, painted);
        }
    }
}

TEST_F(Decals, LandAsWellAtTheRadiusOfTheEarth) {
    const dvec3 far(6'378'137.123, -6'378'137.123, 6'378'137.123);
    add_floor(far);
    const std::vector<Painted> painted = scatter(40, 2, far);
    expect_as_painted(stage.draw(looking(far + dvec3(1, 4, 6), far, size), outputs), looking({1, 4, 6}, dvec3(0), size),
                      painted);
}

TEST_F(Decals, AViewInABatchOfWorldsEqualsThatViewAlone) {
    std::vector<ViewProxy> views;
    for (const uint count : {0u, 5u, 70u}) {
        const WorldId world = stage.add_world();
        add_floor(dvec3(0), world);
        scatter(count, 3, dvec3(0), world);
        views.push_back(looking({1, 4, 6}, dvec3(0), size - count / 4, world));
    }
    const RenderedFrame batch = stage.draw_all(views, outputs);
    for (std::size_t i = 0; i < views.size(); ++i)
        EXPECT_TRUE(same_pictures(batch.views[i], stage.draw(views[i], outputs))) << i;
}

TEST_F(Decals, TheTextureIsUprightFromPlusZ) {
    add_floor();
    add({.size = vec3(4),
         .material = stage.add(MaterialData{.base_color_texture = texels({2, 2}, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0,
                                                                                  255, 255, 255, 255, 255, 0})})},
        downward(dvec3(0)));
    const ViewPictures pictures = stage.draw(from_above(), outputs);
    EXPECT_EQ(color_at(pictures, 10 * size.x + 30), vec3(1, 0, 0));
    EXPECT_EQ(color_at(pictures, 10 * size.x + 60), vec3(0, 1, 0));
    EXPECT_EQ(color_at(pictures, 50 * size.x + 30), vec3(0, 0, 1));
    EXPECT_EQ(color_at(pictures, 50 * size.x + 60), vec3(0));
}

TEST_F(Decals, FadeEvenlyWithTheAngleOfTheTriangleDespiteStrayVertexNormals) {
    MeshData floor = make_plane(vec2(20));
    std::ranges::fill(floor.normals, glm::normalize(vec3(1, 0.1f, 0)));
    stage.place(stage.add(floor), stage.add(unlit({0, 0, 0, 1})));
    const DecalData decal{.material = stage.add(MaterialData{}), .fade_radians = {0.5f, 1.3f}};
    for (const double angle : {0.0, 0.49, 0.7, 1.1, 1.31, 3.1}) {
        stage.apply(
            command::SetDecal{{}, {}, decal, placed(dvec3(0), dvec3(1), angle, {0, 0, 1}) * downward(dvec3(0))});
        EXPECT_NEAR(color_at(stage.draw(from_above(), outputs), middle).r, std::clamp((1.3 - angle) / 0.8, 0.0, 1.0),
                    2e-3)
            << angle;
    }
}

TEST_F(Decals, NormalAndRoughnessAreBlendedByTheirOwnOpacities) {
    add_floor(dvec3(0), {}, {.roughness = 1});
    const MaterialData paint{
        .base_color = {1, 1, 1, 0.8f}, .roughness = 0.2f, .normal_texture = texels({1, 1}, {204, 153, 230, 255})};
    add({.material = stage.add(paint), .opacities = {0, 0.75f, 0.5f}}, downward(dvec3(0)));
    const vec3 bump = glm::normalize(vec3(204, 153, 230) / 127.5f - 1.0f);
    const vec3 expected = glm::normalize(glm::mix(vec3(0, 1, 0), vec3(bump.x, bump.z, -bump.y), 0.6f));
    stage.settings.debug.view = DebugView::roughness;
    const ViewPictures pictures = stage.draw(from_above(), outputs);
    for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(pictures.normal[middle * 3 + axis], expected[axis], 2e-3);

    stage.apply(command::RemoveDecal{});
    add_floor({0, 1, 0}, {}, {.roughness = 1 - 0.8f * 0.4f});
    EXPECT_NEAR(color_at(pictures, middle).r, color_at(stage.draw(from_above(), outputs), middle).r, 4e-3);
}

TEST_F(Decals, ChooseTheMipsOfATexturedFloorRightUpToAnEdgeInDepth) {
    TextureData ruler{{.size = uvec2(256)}};
    for (uint level = 0; level < 9; ++level) {
        std::vector<std::uint8_t>& rgba = ruler.levels.emplace_back((256 >> level) * (256 >> level) * 4, level * 30);
        for (std::size_t i = 3; i < rgba.size(); i += 4) rgba[i] = 255;
    }
    MaterialData material = unlit();
    material.base_color_texture = {.texture = std::make_shared<TextureData>(ruler),
                                   .sampler = {.magnify = Filter::nearest}};
    const MaterialId ruled = stage.add(material), black = stage.add(unlit({0, 0, 0, 1}));
    const WorldId twin = stage.add_world();
    for (const WorldId world : {WorldId{}, twin}) {
        stage.place(stage.add(make_plane(vec2(10))), world == twin ? ruled : black, dmat4(1), world);
        stage.place(stage.add(make_box()), black, placed({0, 1.5, 3}), world);
    }
    add({.size = {10.001f, 10.001f, 0.5f}, .material = ruled}, downward(dvec3(0)));
    const ViewPictures projected = stage.draw(looking({1, 3, 7}, dvec3(0), size), outputs);
    const ViewPictures mapped = stage.draw(looking({1, 3, 7}, dvec3(0), size, twin), outputs);
    EXPECT_GT(color_at(mapped, 30 * size.x + 85).r, 0.1f);
    EXPECT_THAT(projected.linear, testing::Pointwise(testing::FloatNear(0.005f), mapped.linear));
}

TEST_F(Decals, CostNothingWhenOffFlatRemovedOrElsewhere) {
    add_floor();
    const auto expect_no_pass = [&] {
        EXPECT_EQ(color_at(stage.draw(from_above(), outputs), middle), vec3(0));
        EXPECT_THAT(stage.report.passes,
                    testing::Each(testing::Field(&PassTiming::name, testing::Not(HasSubstr("decal")))));
    };
    const DecalData decal{.material = stage.add(MaterialData{})};
    const WorldId other = stage.add_world();
    add(decal, downward(dvec3(0)), other);
    const DecalId flat = add(decal, downward(dvec3(0)) * placed(dvec3(0), {1, 1, 0}));
    expect_no_pass();
    const DecalId id = add(decal, downward(dvec3(0)));
    EXPECT_EQ(color_at(stage.draw(from_above(), outputs), middle), vec3(1));
    stage.settings.decals.enabled = false;
    expect_no_pass();
    stage.settings.decals.enabled = true;
    for (const DecalId gone : {id, flat}) stage.apply(command::RemoveDecal{{}, gone});
    expect_no_pass();
    stage.apply(command::RemoveWorld{other});
    EXPECT_NO_THROW(stage.apply(command::RemoveMaterial{decal.material}));
}

}  // namespace
}  // namespace oriel::test
