#include <functional>

#include "effects/fixtures.h"
#include "effects/twin_engines.h"
#include "support/gltf/animated.h"
#include "support/refusal.h"

namespace oriel::test::painting {
namespace {

using testing::HasSubstr;

constexpr Color black{0, 0, 0, 1};
const Settings unexposed = with("exposure.auto", "false");

/// The square from -1 to 1 that faces +Z. Its halves are two UV islands, which lie apart, at different scales, and
/// turned against each other.
Mesh seamed_square() {
    return Mesh::create({.positions = {-1, -1, 0, 0, -1, 0, 0, 1, 0, -1, 1, 0, 0, -1, 0, 1, -1, 0, 1, 1, 0, 0, 1, 0},
                         .indices = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7},
                         .uv0 = {0.03f, 0.91f, 0.41f, 0.91f, 0.41f, 0.07f, 0.03f, 0.07f, 0.75f, 0.1f, 0.95f, 0.15f,
                                 0.8f, 0.75f, 0.6f, 0.7f}});
}

Scene with_canvas(const Mesh& mesh = seamed_square(),
                  const MaterialDescription& material = {.base_color = {1, 1, 1}, .unlit = true}) {
    Scene scene = under_even_sky("1", "{}");
    scene.roots()[0].set_mesh(mesh, Material::create(material));
    return scene;
}

Texture filled(Size size, std::uint8_t value, const TextureOptions& options = {}) {
    return Texture::create(size, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height, value), options);
}

/// Without mips, which would blur a curved surface toward its outline.
MaterialDescription sharp_white() {
    return {.base_color = {1, 1, 1},
            .unlit = true,
            .double_sided = true,
            .base_color_texture = {filled({256, 256}, 255, {.mips = false})}};
}

/// It shows exactly the square.
View facing(const Scene& scene, std::uint32_t pixels = 96) {
    return {scene, parallel({0, 0, 9}, {0, 0, 0}, 2), {pixels, pixels}};
}

Pictures seen(const Scene& scene, std::uint32_t pixels = 96) {
    return draw(facing(scene, pixels), unexposed);
}

double cover(const PaintStroke& stroke, const Vec3& point) {
    const double distance =
        std::hypot(point.x - stroke.position.x, point.y - stroke.position.y, point.z - stroke.position.z) /
        stroke.radius;
    const double share = std::clamp((1 - distance * distance) / (1 - stroke.hardness * stroke.hardness), 0.0, 1.0);
    return stroke.strength * share * share * (3 - 2 * share);
}

/// The largest error of one channel over the pixels of `facing` that show something.
double worst_error(const Pictures& pictures, std::size_t channel, const std::function<double(const Vec3&)>& expected) {
    const std::size_t pixels = pictures.size.width;
    double worst = covered_pixels(pictures) > 0 ? 0 : INFINITY;
    for (std::size_t index = 0; index < pixels * pixels; ++index) {
        const std::size_t row = index / pixels;
        const Vec3 point{(double(index % pixels) + 0.5) * 2 / double(pixels) - 1,
                         1 - (double(row) + 0.5) * 2 / double(pixels), 9 - pictures.depth[index]};
        if (pictures.ids[index] != 0)
            worst = std::max(worst, std::abs(pictures.linear[index * 4 + channel] - expected(point)));
    }
    return worst;
}

/// For a black stroke on white.
double worst_error(const Pictures& pictures, const PaintStroke& stroke) {
    return worst_error(pictures, 0, [&](const Vec3& point) { return 1 - cover(stroke, point); });
}

TEST(Painting, AStrokeCrossesAUvSeamAsItsClosedForm) {
    const Scene scene = with_canvas();
    const PaintStroke stroke{.position = {0.1, 0.2, 0.3},
                             .radius = 0.8,
                             .hardness = 0.3,
                             .strength = 0.9,
                             .color = black,
                             .resolution = 512};
    EXPECT_TRUE(paint(scene.roots()[0], stroke));
    // From close up, where the pixels at the seam are filtered from texels beyond their islands.
    EXPECT_LT(worst_error(seen(scene, 512), stroke), 0.015);
    EXPECT_LT(worst_error(seen(scene), stroke), 0.015);
}

TEST(Painting, NoMipShowsTheBorderOfAnIsland) {
    for (const Size size : {Size{256, 256}, Size{201, 147}}) {
        const Scene scene = with_canvas(
            seamed_square(), {.base_color = {1, 1, 1}, .unlit = true, .base_color_texture = {filled(size, 255)}});
        paint(scene.roots()[0], {.radius = 3, .hardness = 0.9, .color = {0.2f, 0, 0}});
        for (const std::uint32_t pixels : {256, 32, 8, 2}) {
            EXPECT_LT(worst_error(seen(scene, pixels), 0, [](const Vec3&) { return 0.2; }), 0.003)
                << size.width << " " << pixels;
        }
    }
}

TEST(Painting, AStrokeWrapsAroundASphereAndFollowsItsTransform) {
    const Scene scene = with_canvas(Mesh::sphere(0.5, 48), sharp_white());
    Entity sphere = scene.roots()[0].set_rotation({0, 1, 0, 0}).set_scale({1.9, 1.2, 1}).set_position({0, 0.1, 2});
    const PaintStroke stroke{.position = {0, 0.2, 2.5}, .radius = 0.4, .hardness = 0, .color = black};
    paint(sphere, stroke);
    EXPECT_LT(worst_error(seen(scene), stroke), 0.025);
}

TEST(Painting, AnIslandTakesNoPaintFromItsNeighbourInTheTexture) {
    // The halves lie side by side in the texture, but far apart in space.
    const Scene scene = with_canvas(
        Mesh::create({.positions = {-1, -1, 0, 0, -1, 0, 0, 1, 0, -1, 1, 0, 0, -1, -7, 1, -1, -7, 1, 1, -7, 0, 1, -7},
                      .indices = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7},
                      .uv0 = {0, 1, 0.5, 1, 0.5, 0, 0, 0, 0.5, 1, 1, 1, 1, 0, 0.5, 0}}));
    paint(scene.roots()[0], {.radius = 3, .hardness = 0.9, .color = black, .resolution = 32});
    EXPECT_LT(worst_error(seen(scene, 32), 0, [](const Vec3& point) { return point.x > 0 ? 1 : 0; }), 0.003);
}

TEST(Painting, AStrokeCrossesFromOneOfAModelsMaterialsToTheNext) {
    const ScratchFolder folder;
    Gltf file = model_of({.indices = {0, 1, 2, 0, 2, 3},
                          .positions = {{-1, -1, 0}, {0, -1, 0}, {0, 1, 0}, {-1, 1, 0}},
                          .uv0 = {{0.1, 0.9}, {0.9, 0.9}, {0.9, 0.1}, {0.1, 0.1}}},
                         {{"name", "left"}, {"extensions", {{"KHR_materials_unlit", Json::object()}}}});
    file["/meshes/1"] = Json(file["/meshes/0"]);
    file["/materials/1"] = Json(file["/materials/0"]);
    file["/materials/1/name"] = "right";
    file["/meshes/1/primitives/0/material"] = 1;
    file.add_root_node({{"mesh", 1}, {"translation", {1, 0, 0}}});
    const Scene scene = load(file.write(folder.path()));
    const Scene other = scene.copy();

    PaintStroke stroke{.radius = 0.8, .color = black, .material = "right", .resolution = 256};
    paint(scene.roots()[0], stroke);
    EXPECT_LT(
        worst_error(seen(scene), 0, [&](const Vec3& point) { return point.x > 0 ? 1 - cover(stroke, point) : 1; }),
        0.02);
    stroke.material = "";
    paint(other.roots()[0], stroke);
    other.save(folder / "both.json");
    for (const Scene& each : {other, load(folder / "both.json")}) {
        EXPECT_LT(worst_error(seen(each), stroke), 0.02);
    }
}

TEST(Painting, AStrokeKeepsOtherChannelsAndWhatItDoesNotReach) {
    const Scene scene = with_canvas(seamed_square(), {.base_color = {0.5f, 0.25f, 0.1f}, .unlit = true});
    const Pictures before = seen(scene);
    EXPECT_FALSE(paint(scene.roots()[0], {.position = {0, 0, 0.6}, .radius = 0.5}));
    EXPECT_TRUE(same_pictures(seen(scene), before));

    const PaintStroke stroke{.radius = 0.7, .color = {1, 1, 0.9f}, .channels = "b", .resolution = 256};
    paint(scene.roots()[0], stroke);
    const Pictures after = seen(scene);
    EXPECT_LT(worst_error(after, 0, [](const Vec3&) { return 0.5; }), 0.004);
    EXPECT_LT(worst_error(after, 2, [&](const Vec3& point) { return 0.1 + 0.8 * cover(stroke, point); }), 0.03);
}

TEST(Painting, ReachesDataTexturesLobesAlphaAndGraphs) {
    const PaintStroke dab{.radius = 0.6, .hardness = 0.8, .color = {0, 0, 0, 0}, .resolution = 64};
    const auto with_dab = [&](const MaterialDescription& material, const char* texture, const char* channels) {
        const Scene scene = with_canvas(seamed_square(), material);
        PaintStroke stroke = dab;
        stroke.texture = texture;
        stroke.channels = channels;
        paint(scene.roots()[0], stroke);
        return scene;
    };
    // Each is compared with materials that have the painted value, and the old one, all over.
    const auto expect_between = [](const Scene& painted, const MaterialDescription& inside,
                                   const MaterialDescription& outside) {
        const Pictures pictures = seen(painted, 33);
        const float middle = linear_at(seen(with_canvas(seamed_square(), inside), 33), 16, 16)[0];
        const float corner = linear_at(seen(with_canvas(seamed_square(), outside), 33), 1, 1)[0];
        EXPECT_GT(std::abs(middle - corner), 0.02);
        EXPECT_NEAR(linear_at(pictures, 16, 16)[0], middle, 0.004);
        EXPECT_NEAR(linear_at(pictures, 1, 1)[0], corner, 0.004);
    };
    const MaterialDescription metal{.base_color = {0.2f, 0.2f, 0.2f}, .metallic = 1};
    expect_between(with_dab(metal, "metallic_roughness", "b"), {.base_color = metal.base_color}, metal);
    const MaterialDescription coated{.base_color = black, .lobes = {.clearcoat = 1}};
    expect_between(with_dab(coated, "clearcoat", "r"), {.base_color = black}, coated);

    const Pictures cut = seen(with_dab({.alpha_cutoff = 0.5f}, "base_color", "a"), 33);
    EXPECT_TRUE(cut.ids[16 * 33 + 16] == 0 && cut.ids[34] != 0);

    const Scene graphed = with_dab({.graph = MaterialGraph::parse(R"({"unlit": true, "textures": {"stain": {}},
        "nodes": {"read": {"type": "texture", "texture": "stain"}}, "outputs": {"base_color": "read.rgb"}})")},
                                   "stain", "rgb");
    const ScratchFolder folder;
    graphed.save(folder / "graph.json");
    for (const Scene& scene : {graphed, load(folder / "graph.json")}) {
        expect_between(scene, {.base_color = black, .unlit = true}, {.base_color = {1, 1, 1}, .unlit = true});
    }
}

TEST(Painting, AStrokeMeetsASkinnedMeshInItsPose) {
    const ScratchFolder folder;
    Scene scene = under_even_sky("1", "{}");
    Entity tube = scene.roots()[0].set_model(Model::load(Tube{}.file().write(folder.path()), {.cache_folder = {}}));
    MaterialDescription white = sharp_white();
    white.base_color_texture.wrap = Wrap::clamp;  // or else filtering would join the tube's two ends
    tube.set_material(Material::create(white)).set_position({0, -1, 0});
    scene.set_time(0.8);
    const PaintStroke stroke{.position = {-0.2, 0.2, 0.2}, .radius = 0.6, .hardness = 0, .color = black};
    EXPECT_TRUE(paint(tube, stroke));
    const Pictures pictures = seen(scene);
    EXPECT_LT(worst_error(pictures, stroke), 0.04);
    EXPECT_LT(std::ranges::min(pictures.linear), 0.2);
}

/// More strokes than one graph takes.
void scribble(const Entity& entity, const std::function<void(int)>& after_each = [](int) {}) {
    for (int index = 0; index < 150; ++index) {
        const double angle = index * 0.37;
        paint(entity, {.position = {0.7 * std::sin(angle), 0.8 * std::cos(1.7 * angle), 0},
                       .radius = 0.15,
                       .strength = 0.6,
                       .color = {float(index % 3) / 2, float(index % 5) / 4, 0},
                       .resolution = 128});
        after_each(index);
    }
}

TEST(Painting, TheTextureIsTheSameHoweverItsStrokesReachAnEngine) {
    const Scene scene = with_canvas();
    scribble(scene.roots()[0], [&](int index) {
        if (index % 40 == 0) shared_engine().render_frame(facing(scene), unexposed);
    });
    for (const std::uint32_t pixels : {96, 12}) {
        EXPECT_TRUE(same_pictures(draw_paranoid(facing(scene, pixels), unexposed), seen(scene, pixels))) << pixels;
    }
}

TEST(Painting, SurvivesSavingAndCanGoOnAfterIt) {
    const ScratchFolder folder;
    const Scene scene = with_canvas();
    scribble(scene.roots()[0]);
    scene.save(folder / "painted.json");
    const Scene loaded = load(folder / "painted.json");
    for (const Scene& each : {scene, loaded}) paint(each.roots()[0], {.radius = 0.2, .color = black});
    for (const std::uint32_t pixels : {96, 12}) {
        const Difference gap = difference(seen(loaded, pixels).linear, seen(scene, pixels).linear);
        EXPECT_LT(gap.max, 0.01) << pixels;
        EXPECT_LT(gap.mean, 3e-4) << pixels;
    }
}

TEST(Painting, ChangesNoCopyNoSnapshotAndNoOtherUserOfTheMaterial) {
    const Material shared = Material::create({.unlit = true, .base_color_texture = {filled({64, 64}, 200)}});
    const Scene scene = with_canvas();
    const Scene neighbour = with_canvas();
    Entity entity = scene.roots()[0].set_material(shared);
    neighbour.roots()[0].set_material(shared);
    const Pictures blank = seen(neighbour);
    paint(entity, {.radius = 0.5, .color = black});
    const Pictures once = seen(scene);
    const Scene copy = scene.copy();
    const EntitySnapshot snapshot = entity.snapshot();

    paint(entity, {.position = {0.5, 0.5, 0}, .radius = 0.5, .color = black});
    const Pictures twice = seen(scene);
    EXPECT_FALSE(same_pictures(twice, once) || same_pictures(once, blank));
    EXPECT_TRUE(same_pictures(seen(copy), once));
    EXPECT_TRUE(same_pictures(seen(neighbour), blank));
    EXPECT_TRUE(same_pictures(seen(scene), twice));
    entity.update(entity.to_json());
    EXPECT_TRUE(same_pictures(seen(scene), twice));
    entity.restore(snapshot);
    EXPECT_TRUE(same_pictures(seen(scene), once));
}

TEST(Painting, PaintedEmissionLightsAPathTracedFloor) {
    const auto light_on_floor = [](const MaterialDescription& lamp, bool paints) {
        Scene scene = under_even_sky("0", R"({"position": [0, -1, 1], "shape": {"type": "plane", "size": [2, 1, 2]}})");
        const Entity wall = scene.create().set_mesh(seamed_square(), Material::create(lamp));
        const View view{scene, parallel({0, 5, 1}, {0, 0, 1.001}, 1.5), {16, 16}};
        const Settings paths = Settings(unexposed)
                                   .set("lighting.mode", "paths")
                                   .set("lighting.denoise", false)
                                   .set("antialiasing.samples", 32);
        if (paints) {
            EXPECT_EQ(linear_at(draw(view, paths), 8, 8)[0], 0);
            paint(wall, {.radius = 5, .hardness = 0.9, .color = {0.5f, 0, 0}, .texture = "emissive", .resolution = 16});
        }
        const Pictures pictures = draw(view, paths);
        double sum = 0;
        for (std::size_t index = 0; index < pictures.linear.size(); index += 4) sum += pictures.linear[index];
        return sum;
    };
    EXPECT_NEAR(light_on_floor({}, true) / light_on_floor({.emissive = {0.5f, 0, 0}}, false), 1, 0.02);
}

TEST(Painting, AStrokeOnTerrainMovesItsMasksAndLayers) {
    const ScratchFolder folder;
    const Scene scene = under_even_sky(
        "1",
        R"({"position": [0, 2, 0], "terrain": {"size": [16, 16], "flat_resolution": [17, 17], "paint_resolution": 257,
        "layers": [{"color": [0, 0, 0]}, {"name": "chalk", "coverage": 0, "variation": 0}], "masks": [{"name": "woods", "value": 0}]}})");
    const View above{scene, parallel({0, 20, 0}, {0, 0, -0.001}, 16), {33, 33}};
    const float bare = linear_at(draw(above, unexposed), 16, 16)[0];
    PaintStroke stroke{.position = {0, 5, 0}, .radius = 5, .hardness = 0, .texture = "woods"};
    EXPECT_TRUE(paint(scene.roots()[0], stroke));
    stroke.texture = "chalk";
    EXPECT_TRUE(paint(scene.roots()[0], stroke));
    stroke.position = {6, 8, 6};
    EXPECT_FALSE(paint(scene.roots()[0], stroke));
    scene.save(folder / "ground.json");

    const Pictures painted = draw(above, unexposed);
    EXPECT_GT(linear_at(painted, 16, 16)[0], bare + 0.5);
    for (const Scene& each : {scene.copy(), load(folder / "ground.json")}) {
        const Terrain terrain = Terrain::of(each.roots()[0]).value();
        for (const double x : {0.0, 2.0, 3.0, 4.1}) {
            EXPECT_NEAR(terrain.paint_at("woods", x, 0), cover({.radius = 4, .hardness = 0}, {x, 0, 0}), 0.01) << x;
        }
        EXPECT_TRUE(same_pictures(draw_paranoid({each, above.camera, above.size}, unexposed), painted));
    }
}

TEST(Painting, ALongHistoryIsFreedWithoutRecursion) {
    const Scene scene = with_canvas();
    int painted = 0;
    for (int index = 0; index < 100'000; ++index) painted += paint(scene.roots()[0], {.resolution = 4});
    EXPECT_EQ(painted, 100'000);
}

TEST(Painting, BadStrokesAreRefusedAndChangeNothing) {
    const auto refusal = [](const PaintStroke& stroke, const Scene& scene = with_canvas()) {
        const std::string before = scene.roots()[0].to_json();
        std::string message = refusal_of([&] { paint(scene.roots()[0], stroke); });
        EXPECT_EQ(scene.roots()[0].to_json(), before);
        return message;
    };
    EXPECT_THAT(refusal({.radius = 0}), HasSubstr("the stroke's radius is 0"));
    EXPECT_THAT(refusal({.position = {NAN, 0, 0}}), HasSubstr("the stroke's position"));
    EXPECT_THAT(refusal({.channels = "xy"}), HasSubstr("channels is \"xy\""));
    EXPECT_THAT(refusal({.texture = "base_colour"}), HasSubstr("\"base_color\""));
    EXPECT_THAT(refusal({.material = "skin"}), HasSubstr("no material of the model is named \"skin\""));
    EXPECT_THAT(refusal({}, under_even_sky("0", "{}")), HasSubstr("has no mesh or model"));
    EXPECT_THAT(refusal({}, with_canvas(Mesh::create({.positions = {0, 0, 0, 1, 0, 0, 0, 1, 0}}))),
                HasSubstr("no texture coordinates"));
    EXPECT_THAT(refusal({}, with_canvas(seamed_square(), {.base_color_texture = {Texture::capture({8, 8})}})),
                HasSubstr("capture texture"));
    EXPECT_THAT(refusal({}, with_canvas(seamed_square(),
                                        {.base_color_texture = {.texture = filled({64, 64}, 9), .scale = {1e5, 1e5}}})),
                HasSubstr("repeats too often"));
}

}  // namespace
}  // namespace oriel::test::painting
