// Bounces and materials, against closed forms.
#include "paths/tracing.h"

namespace oriel::test {
namespace {

const MaterialDescription clear_glass{
    .base_color = {1, 1, 1}, .roughness = 0, .lobes = {.transmission = 1, .thickness = 1}};

TEST(Transport, AWhiteBallOfAnyLobeVanishesInAFurnace) {
    const auto white = [](float metallic, float roughness, const Lobes& lobes = {}) {
        return MaterialDescription{
            .base_color = {1, 1, 1}, .metallic = metallic, .roughness = roughness, .lobes = lobes};
    };
    const std::pair<const char*, MaterialDescription> materials[] = {
        {"matte", matte(1)},
        {"plastic", white(0, 0.3f)},
        {"mirror", white(1, 0)},
        {"rough metal", white(1, 0.8f)},
        {"brushed metal", white(1, 0.3f, {.anisotropy = 0.6f})},
        {"clear coat", white(0, 0.6f, {.clearcoat = 1, .clearcoat_roughness = 0.2f})},
        {"sheen", white(0, 1, {.sheen_color = {1, 1, 1}, .sheen_roughness = 0.5f})},
        {"thin film", white(1, 0.2f, {.iridescence = 1})},
        {"leaf", white(0, 0.7f, {.diffuse_transmission = 0.5f})},
        {"thin glass", white(0, 0.2f, {.transmission = 1})},
        {"glass", clear_glass},
        {"frosted glass", white(0, 0.4f, clear_glass.lobes)}};
    Scene scene = in_a_furnace();
    Entity ball = scene.create().set_mesh(Mesh::sphere(1, 96));
    const View view{scene, {.position = {0, 0, 3}, .projection = Projection::orthographic, .height = 1.4}, {12, 12}};
    for (const auto& [name, material] : materials) {
        ball.set_material(Material::create(material));
        EXPECT_THAT(mean_of(trace(view, raw_paths(64))), IsNearColor(dvec3(1), 0.025)) << name;
    }
}

TEST(Transport, ASilhouetteInAFurnaceDoesNotShowInTheDisplayPictureEither) {
    Scene scene = in_a_furnace();
    scene.create().set_mesh(Mesh::sphere(1, 96), Material::create(matte(1)));
    const Bytes display = draw({scene, {.position = {0, 0, 4}}, {24, 24}}, {}).display;
    for (std::size_t i = 1; i < display.size(); i += 4) ASSERT_NEAR(display[i], display[1], 3) << i / 4;
}

TEST(Transport, BlendedLayersUseUpNoBouncesAndAnyNumberOfThemVanishesInAFurnace) {
    Scene scene = in_a_furnace();
    MaterialDescription veil = matte(1);
    veil.base_color.a = 0.002f;
    veil.blending = Blending::alpha;
    const View view{scene, {.position = {0, 0, 2}, .vertical_fov_radians = 0.1}, {8, 8}};
    for (int layer = 0; layer < 70; ++layer) {
        add_box(scene, {0, 0, -0.1 * layer}, {1, 1, 0.05}, veil);
        if (layer != 3 && layer != 69) continue;
        EXPECT_THAT(mean_of(trace(view, raw_paths(64).set("lighting.max_bounces", layer == 3 ? 1 : 64))),
                    IsNearColor(dvec3(1), 0.03));
    }
}

TEST(Transport, AClosedRoomOfAlbedoAThatGlowsByOneShowsOneOverOneLessA) {
    for (const float albedo : {0.0f, 0.5f, 0.9f}) {
        Scene scene = in_the_dark();
        MaterialDescription walls = matte(albedo);
        walls.emissive = {1, 1, 1};
        walls.double_sided = true;
        add_box(scene, {}, {4, 3, 5}, walls);
        const dvec3 mean =
            mean_of(trace({scene, Camera().look_at({0, 0, 1}, {2, 1.5, -2.5}), {16, 16}}, raw_paths(64)));
        EXPECT_THAT(mean * (1.0 - albedo), IsNearColor(dvec3(1), 0.015)) << albedo;
    }
}

TEST(Transport, AMirrorShowsWhatIsBehindTheCamera) {
    Scene scene = in_the_dark();
    add_box(scene, {0, 0, -2}, {4, 4, 0.1}, {.base_color = {0.8f, 0.8f, 0.8f}, .metallic = 1, .roughness = 0});
    add_box(scene, {0, 0, 3}, {2, 2, 0.1}, {.base_color = {1, 0.5f, 0}, .unlit = true});
    EXPECT_THAT(mean_of(trace({scene, {.vertical_fov_radians = 0.1}, {4, 4}}, {})),
                IsNearColor(dvec3(0.8, 0.4, 0), 0.01));
}

/// A slab of glass from a height of 1 to 2, over a floor that glows where x is above 0.
Scene slab_over_an_edge(const MaterialDescription& glass) {
    Scene scene = in_the_dark();
    add_box(scene, {0, 1.5, 0}, {40, 1, 40}, glass);
    scene.create()
        .set_mesh(Mesh::plane(20, 20), Material::create({.base_color = {1, 1, 1}, .unlit = true}))
        .set_position({10, 0, 0});
    return scene;
}

/// How far along X the slab moves the edge, in each channel, for rays that come down at an angle from the vertical.
dvec3 shift_of_edge(const Scene& scene, double angle) {
    constexpr std::uint32_t pixels = 200;
    constexpr double width = 2;
    const Camera camera{.projection = Projection::orthographic, .height = width * std::cos(angle)};
    const View view{scene, Camera(camera).look_at({-5 * std::sin(angle), 5 * std::cos(angle), 0}, {}), {1, pixels}};
    // Two bounces would be the first ghost of the edge.
    const std::vector<dvec3> colors = trace(view, raw_paths(256).set("lighting.max_bounces", 2));
    const dvec3 bright = mean_of({colors.begin(), colors.begin() + pixels / 10});
    return (0.5 - mean_of(colors) / bright) * width;
}

double shift_by_snell(double angle, double ior) {
    return std::tan(angle) - std::tan(std::asin(std::sin(angle) / ior));
}

TEST(Transport, GlassBendsRaysAtBothSidesBySnellsLaw) {
    for (const auto& [angle, ior] : {std::pair(0.4, 1.5f), {0.9, 1.33f}, {0.7, 2.4f}}) {
        MaterialDescription glass = clear_glass;
        glass.lobes.ior = ior;
        EXPECT_THAT(shift_of_edge(slab_over_an_edge(glass), angle),
                    IsNearColor(dvec3(shift_by_snell(angle, ior)), 0.004));
    }
}

TEST(Transport, DispersionBendsBlueMoreThanRedByTheAbbeNumber) {
    MaterialDescription glass = clear_glass;
    glass.lobes.dispersion = 4;
    // KHR_materials_dispersion: the indices at 486 and 656 nm differ by (ior - 1) / 20 times this. Red and blue are
    // wider apart.
    const double spread = 0.5 / 20 * 4;
    const double between_lines = shift_by_snell(0.9, 1.5 + spread * 0.7) - shift_by_snell(0.9, 1.5 - spread * 0.3);
    const dvec3 shift = shift_of_edge(slab_over_an_edge(glass), 0.9);
    EXPECT_THAT((shift.b - shift.r) / between_lines, testing::AllOf(testing::Gt(0.9), testing::Lt(1.4)));
    EXPECT_NEAR(shift.g, shift_by_snell(0.9, 1.5), between_lines / 2);
}

TEST(Transport, GlassAbsorbsOverItsTrueDepthAndReflectsByFresnel) {
    MaterialDescription glass = clear_glass;
    glass.lobes.thickness = 0.01f;
    glass.lobes.attenuation_distance = 0.5f;
    glass.lobes.attenuation_color = {1, 0.8f, 0.3f};
    const dvec3 once(1, 0.64, 0.09);
    const dvec3 truth = 0.96 * 0.96 * once / (1.0 - 0.04 * 0.04 * once * once);
    const Camera camera = Camera{.projection = Projection::orthographic}.look_at({5, 4, 0}, {5, 0, 0});
    EXPECT_THAT(mean_of(trace({slab_over_an_edge(glass), camera, {8, 8}}, raw_paths(64))), IsNearColor(truth, 0.005));
}

TEST(Transport, ASealedRoomIsBlackAtEveryPictureSizeAndPlace) {
    for (const double x : {0.0, 6'378'000.0}) {
        Scene scene = in_a_furnace();
        for (const double side : {-1, 1}) {
            add_box(scene, {x + side * 2, 0, 0}, {0.03, 3.03, 5.03}, {});
            add_box(scene, {x, side * 1.5, 0}, {4.03, 0.03, 5.03}, {});
            add_box(scene, {x, 0, side * 2.5}, {4.03, 3.03, 0.03}, {});
        }
        scene.create().set_light(Light{.type = LightType::directional, .intensity = 1e5f}).look_at({-1, -2, 1.5});
        add_light(scene, {x + 2.1, 1, -2}, {.intensity = 1e4f});
        const Camera camera = Camera{.vertical_fov_radians = 1.8}.look_at({x, 0, 1}, {x + 2, 1.5, -2.5});
        for (const Size size : {Size{1, 1}, {7, 5}, {84, 84}, {160, 90}}) {
            EXPECT_EQ(mean_of(trace({scene, camera, size}, Settings().set("antialiasing.samples", 4))), dvec3(0))
                << size.width;
        }
    }
}

}  // namespace
}  // namespace oriel::test
