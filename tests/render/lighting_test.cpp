// Lighting against closed forms, and against sums that share no code with the renderer.
#include <gmock/gmock.h>

#include "asset/image/shared_images.h"
#include "render/light/panorama.h"
#include "render/light/prefilter.h"
#include "support/sheets.h"

namespace oriel::test {
namespace {

using std::numbers::pi;

/// As glTF viewers lay out an equirectangular image.
dvec3 direction_at(double u, double v) {
    return {-std::sin(pi * v) * std::cos(2 * pi * u), std::cos(pi * v), -std::sin(pi * v) * std::sin(2 * pi * u)};
}

template <class Radiance>
std::shared_ptr<ImageData> sky_of(const Radiance& radiance, uvec2 size = {256, 128}) {
    auto image = std::make_shared<ImageData>(make_blank_image(size, PixelFormat::rgb32_float));
    for (uint y = 0; y < size.y; ++y) {
        for (uint x = 0; x < size.x; ++x) {
            image->pixels<vec3>()[y * size.x + x] =
                vec3(radiance(direction_at((x + 0.5) / size.x, (y + 0.5) / size.y)));
        }
    }
    return image;
}

dvec3 normal_at(const ViewPictures& pictures, size_t pixel) {
    return {pictures.normal[pixel * 3], pictures.normal[pixel * 3 + 1], pictures.normal[pixel * 3 + 2]};
}

dmat4 shining_from(const dvec3& direction, const dvec3& position = dvec3(0)) {
    return {dvec4(0), dvec4(0), dvec4(direction, 0), dvec4(position, 1)};
}

class Lit : public testing::Test {
protected:
    /// Balls in a row, seen along -Z; each fills a square of `side` pixels.
    ViewPictures draw_balls(const std::vector<MaterialData>& materials, uint side) {
        const MeshId ball = stage.add(make_sphere());
        for (size_t i = 0; i < materials.size(); ++i) {
            stage.place(ball, stage.add(materials[i]), placed({double(i) + 0.5, 0, 0}));
        }
        row = {.size = {side * materials.size(), side},
               .eye = {double(materials.size()) / 2, 0, 2},
               .lens = {.orthographic = true, .height = 1, .near = 1, .far = 3}};
        return stage.draw(row, every_output);
    }

    static std::vector<MaterialData> every_white_finish() {
        std::vector<MaterialData> materials;
        for (const float metallic : {0.0f, 0.5f, 1.0f}) {
            for (int step = 0; step <= 10; ++step) {
                materials.push_back({.metallic = metallic, .roughness = float(step) / 10});
            }
        }
        return materials;
    }

    void set_sky(const Environment& environment, WorldId world = {}) {
        stage.apply(command::SetWorld{world, environment});
    }

    /// A rough grey floor in the dark, at `origin`.
    void add_floor(const dvec3& origin = dvec3(0), WorldId world = {}) {
        set_sky({.intensity = 0}, world);
        stage.place(stage.add(make_plane(vec2(100))), stage.add(MaterialData{.metallic = 0}), placed(origin), world);
    }

    /// The floor's radiance at one point, from a fixed direction.
    double radiance_at(const dvec3& point, WorldId world = {}) {
        return stage.draw(looking(point + dvec3(0, 2, 1), point, {1, 1}, world), {Output::linear}).linear[0];
    }

    Stage stage;
    ViewProxy row;
};

TEST_F(Lit, AWhiteFurnaceHidesEveryWhiteSurface) {
    set_sky({white_sky});
    const ViewPictures pictures = draw_balls(every_white_finish(), 24);
    EXPECT_GT(std::ranges::count(pictures.ids, 33), 400);
    EXPECT_THAT(pictures.linear, testing::Each(testing::FloatNear(1, 0.005f)));
}

// The environment's share comes from a table, and this sums the BRDF itself. Lobes narrower than the gaps between the
// lights are left out.
TEST_F(Lit, AFurnaceOfDirectionalLightsHidesThemToo) {
    constexpr uint light_count = 4000;
    set_sky({.intensity = 0});
    for (uint i = 0; i < light_count; ++i) {
        const double v = std::acos(1 - (2 * i + 1.0) / light_count) / pi;
        stage.apply(command::SetLight{
            .id = LightId(i),
            .light = {.type = LightType::directional, .intensity = 4 * pi / light_count, .casts_shadows = false},
            .world_from_light = shining_from(direction_at(i * std::numbers::phi, v))});
    }
    std::vector<MaterialData> materials = every_white_finish();
    std::erase_if(materials, [](const MaterialData& material) { return material.roughness < 0.35f; });
    const ViewPictures pictures = draw_balls(materials, 9);
    for (size_t pixel = 0; pixel < pictures.ids.size(); ++pixel) {
        if (normal_at(pictures, pixel).z < 0.3) continue;
        EXPECT_NEAR(rgb_at(pictures, pixel).r, 1, 0.02) << "ball " << pictures.ids[pixel];
    }
}

TEST_F(Lit, ASmoothMetalsHighlightHasTheHeightOfGgx) {
    constexpr double alpha = 0.2 * 0.2;
    const vec3 color(1, 0.64f, 0.16f);
    set_sky({.intensity = 0});
    stage.apply(command::SetLight{.light = {.type = LightType::directional, .intensity = 3}});
    stage.place(stage.add(make_box()), stage.add(MaterialData{.base_color = vec4(color, 1), .roughness = 0.2f}));
    const dvec3 seen = rgb_at(stage.draw(looking({0, 0, 2}, {0, 0, 0}, {1, 1}), {Output::linear}), 0);
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(seen[i] / (3 * color[i] / (4 * pi * alpha * alpha)), 1, 0.01);
}

TEST_F(Lit, PunctualLightsFallOffAsGltfSaysEvenFarFromTheOrigin) {
    const dvec3 origin(6378137.123, 0, 0);
    const dvec3 point = origin + dvec3(1.5, 0, 0);
    const dvec3 to_light(-0.6, 0.8, 0);  // 2.5 m away
    add_floor(origin);
    const auto lit_by = [&](const LightData& light, const dvec3& backward) {
        stage.apply(
            command::SetLight{.light = light, .world_from_light = shining_from(backward, origin + dvec3(0, 2, 0))});
        return radiance_at(point);
    };
    const double one_lux = lit_by({.type = LightType::directional}, to_light);
    EXPECT_NEAR(one_lux, 0.8 / pi, 0.01);
    const double bare = lit_by({.intensity = 10}, {0, 1, 0});
    EXPECT_NEAR(bare / one_lux, 10 / (2.5 * 2.5), 1e-3);
    EXPECT_NEAR(lit_by({.intensity = 10, .range = 5}, {0, 1, 0}) / bare, 1 - 1.0 / 16, 1e-3);
    EXPECT_EQ(lit_by({.intensity = 10, .range = 2.4f}, {0, 1, 0}), 0);

    const LightData spot{.type = LightType::spot, .intensity = 10, .outer_cone_radians = std::acos(0.6f)};
    EXPECT_NEAR(lit_by(spot, to_light) / bare, 1, 1e-3);
    EXPECT_NEAR(lit_by(spot, {0, 1, 0}) / bare, 0.25, 1e-3);  // a cosine of 0.8 is half way
    EXPECT_EQ(lit_by(spot, {1, 0, 0}), 0);
    EXPECT_EQ(lit_by({.type = LightType::directional}, {0, -1, 0}), 0);
}

TEST_F(Lit, LightsStayInTheirWorldAndGoWhenRemoved) {
    const WorldId other = stage.add_world();
    add_floor();
    add_floor(dvec3(0), other);
    stage.apply(command::SetLight{other, LightId(0), {.type = LightType::directional}, shining_from({0, 1, 0})});
    EXPECT_EQ(radiance_at(dvec3(0)), 0);
    EXPECT_GT(radiance_at(dvec3(0), other), 0.3);
    stage.apply(command::RemoveLight{other, LightId(0)});
    EXPECT_EQ(radiance_at(dvec3(0), other), 0);
}

TEST_F(Lit, ASkyThatVariesLinearlyShowsInTheBackgroundMirrorsAndMatteSurfaces) {
    // A quarter turn about +Y takes what was toward +X to -Z, and what was toward +Z to +X.
    const auto sky = [](const dvec3& direction) { return 1.0 + 0.9 * direction; };
    const auto turned = [](const dvec3& direction) { return dvec3(-direction.z, direction.y, direction.x); };
    set_sky({sky_of(sky), 2, float(pi / 2)});
    const ViewPictures pictures = draw_balls({{.roughness = 0}, {.metallic = 0, .roughness = 1}}, 32);
    for (size_t pixel = 0; pixel < pictures.ids.size(); ++pixel) {
        const dvec3 normal = normal_at(pictures, pixel);
        const uint id = pictures.ids[pixel];
        const dvec3 mean_direction = id == 0   ? dvec3(0, 0, -1)
                                     : id == 1 ? glm::reflect({0, 0, -1}, normal)
                                               : normal * (2.0 / 3);
        EXPECT_LT(glm::distance(rgb_at(pictures, pixel), 2.0 * sky(turned(mean_direction))), 0.02) << pixel;
    }
}

TEST_F(Lit, ASunBeyondHalfFloatsKeepsItsBrightnessAndLightsLikeALamp) {
    constexpr uvec2 size(1024, 512);
    constexpr uvec2 sun(700, 200);
    constexpr float radiance = 3e5f;
    const dvec3 to_sun = direction_at((sun.x + 0.5) / size.x, (sun.y + 0.5) / size.y);
    const auto sky = sky_of([](const dvec3&) { return dvec3(0); }, size);
    sky->pixels<vec3>()[sun.y * size.x + sun.x] = vec3(radiance);
    set_sky({sky});
    const ViewProxy at_sun = looking({0, 9, 0}, dvec3(0, 9, 0) + to_sun, {1, 1}, {}, {.vertical_fov_radians = 1e-3});
    EXPECT_NEAR(stage.draw(at_sun, {Output::linear}).linear[0] / radiance, 1, 0.02);

    const ViewPictures by_sky = draw_balls({{.metallic = 0, .roughness = 1}}, 64);
    const double lux = radiance * (2 * pi / size.x) * (pi / size.y) * glm::length(dvec2(to_sun.x, to_sun.z));
    for (size_t pixel = 0; pixel < by_sky.ids.size(); ++pixel) {
        if (by_sky.ids[pixel] == 0) continue;
        const double cosine = std::max(glm::dot(normal_at(by_sky, pixel), to_sun), 0.0);
        EXPECT_NEAR(rgb_at(by_sky, pixel).r * pi / lux, cosine, 0.03) << pixel;
    }
}

/// The largest relative error of the bands at some of their texels, against a sum over every pixel of the source.
double prefilter_error(const ImageData& source) {
    const ImageData bands = prefilter_environment(source);
    const auto directions = sky_of([](const dvec3& direction) { return direction; }, source.size);
    Dice dice(5);
    double worst = 0;
    uint top = 0;
    for (const auto& [rows, alpha] :
         {std::pair{256, 1 / 32.0}, {128, 1 / 16.0}, {64, 1 / 8.0}, {32, 1 / 4.0}, {32, 1 / 2.0}, {32, 1.0}}) {
        for (int probe = 0; probe < 30; ++probe) {
            const ivec2 texel(dice.whole(0, 2 * rows), dice.whole(0, rows));
            const dvec3 normal = direction_at(texel.x / (2.0 * rows), double(texel.y) / rows);
            dvec2 sum(0);
            for (size_t i = 0; i < source.pixels<vec3>().size(); ++i) {
                const dvec3 light(directions->pixels<vec3>()[i]);
                if (glm::dot(normal, light) <= 0) continue;
                const double n_dot_h = glm::dot(normal, glm::normalize(normal + light));
                const double spread = n_dot_h * n_dot_h * (alpha * alpha - 1) + 1;
                const double area = glm::length(dvec2(light.x, light.z));
                sum += dvec2(source.pixels<vec3>()[i].g, 1) * glm::dot(normal, light) * area / (spread * spread);
            }
            const double got = bands.pixels<vec3>()[(top + texel.y) * bands.size.x + texel.x].g;
            worst = std::max(worst, std::abs(got / (sum.x / sum.y) - 1));
        }
        top += rows + 1;
    }
    std::printf("largest error %.1f%%\n", worst * 100);
    return worst;
}

TEST(Prefilter, MatchesTheFullSumUnderScatteredLamps) {
    const auto sky = sky_of([](const dvec3& direction) { return dvec3(1.1 + direction.y); }, {512, 256});
    Dice dice(3);
    for (int lamp = 0; lamp < 12; ++lamp)
        sky->pixels<vec3>()[dice.whole(0, 512 * 256 - 1)] = vec3(dice.between(1e3, 1e5));
    EXPECT_LT(prefilter_error(*sky), 0.04);
}

TEST(Prefilter, MatchesTheFullSumUnderARealSunrise) {
    SKIP_WITHOUT_DATA();
    EXPECT_LT(prefilter_error(*load_shared_environment(data_folder() / "env/spruit_sunrise_1k_HDR.hdr")), 0.04);
}

TEST(Panorama, ResamplingToAnySizeKeepsItsLight) {
    const auto power = [](const ImageData& image) {
        double sum = 0;
        for (uint i = 0; i < image.pixels<vec3>().size(); ++i)
            sum += image.pixels<vec3>()[i].r * texel_solid_angle(image.size, i / image.size.x);
        return sum;
    };
    Dice dice(1);
    for (int round = 0; round < 20; ++round) {
        const auto any_size = [&] { return uvec2(dice.whole(1, 70), dice.whole(1, 70)); };
        const auto source = sky_of([&](const dvec3&) { return dvec3(std::exp(dice.between(0, 9))); }, any_size());
        EXPECT_NEAR(power(resample_panorama(*source, any_size())) / power(*source), 1, 1e-4);
    }
    EXPECT_NEAR(power(*white_sky), 4 * pi, 1e-9);
}

}  // namespace
}  // namespace oriel::test
