// Terrain through the public API: against its own heights, and against itself after a journey or a save.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>
#include <random>
#include <set>

#include "support/engine.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;

constexpr const char* mountains =
    R"({"size": [3000, 2100], "height_range": [0, 700], "noise": {"resolution": 1000, "feature_size": 700},
    "layers": [{"color": [0.2, 0.5, 0.1]}]})";

/// Nine plain layers: by slope, by height, in patches, and by paint alone.
constexpr const char* striped =
    R"({"size": [100, 100], "height_range": [0, 30], "noise": {"resolution": 129, "feature_size": 60},
    "paint_resolution": 200, "masks": [{"name": "woods", "value": 1}], "layers": [
    {"name": "a", "color": [1, 0, 0], "variation": 0}, {"name": "b", "color": [0, 1, 0], "variation": 0, "slopes": [30, 90], "slope_fade": 15},
    {"name": "c", "color": [0, 0, 1], "variation": 0, "heights": [20, 99], "height_fade": 4},
    {"name": "d", "color": [1, 1, 0], "variation": 0, "coverage": 0.3, "patch_size": 50},
    {"name": "e", "coverage": 0}, {"name": "f", "coverage": 0}, {"name": "g", "coverage": 0}, {"name": "h", "coverage": 0},
    {"name": "road", "color": [0, 1, 1], "variation": 0, "coverage": 0}]})";

Camera from_above(double x, double z, double height) {
    return {.position = {x, 2000, z},
            .rotation = {-std::numbers::sqrt2 / 2, 0, 0, std::numbers::sqrt2 / 2},
            .projection = Projection::orthographic,
            .height = height};
}

class Terrains : public testing::Test {
protected:
    Terrains() {
        settings = plainly_lit().set("antialiasing.samples", 1).set("gtao.enabled", false).set("ssr.enabled", false);
    }
    ~Terrains() override { expect_no_validation_messages(); }

    Ground ground(const Terrain& terrain, double x, double z) { return terrain.ground_at(x, z).value_or(Ground{-1e9}); }
    Pictures still(const Camera& camera, Size size, const std::vector<Output>& outputs, const Scene* other = nullptr) {
        return shared_engine()
            .render_still({other != nullptr ? *other : scene, camera, size}, settings, outputs)
            .views.at(0);
    }
    std::vector<float> colors(const Scene* other = nullptr) {
        settings.set("debug.view", "base_color");
        return still(from_above(0, 0, 100), {50, 50}, {Output::linear}, other).linear;
    }

    Scene scene;
    Settings settings;
};

TEST_F(Terrains, DepthMatchesTheHeightsExactlyAtFullDetailAndWithinThePixelErrorOtherwise) {
    const Vec3 origin{4e6, -50, -7e5};
    const Terrain terrain = Terrain::create(scene.create().set_position(origin), mountains);
    for (const auto& [error_pixels, width] : {std::pair(0.0, 300.0), {1.0, 2000.0}, {0.25, 2000.0}}) {
        settings.set("lod.error_pixels", error_pixels);
        constexpr std::uint32_t side = 97;
        const std::vector<float> depth =
            still(from_above(origin.x, origin.z, width), {side, side}, {Output::depth}).depth;
        double worst = 0;
        for (std::uint32_t pixel = 0; pixel < side * side; ++pixel) {
            const auto offset = [&](std::uint32_t place) { return ((place + 0.5) / side - 0.5) * width; };
            const double height =
                ground(terrain, origin.x + offset(pixel % side), origin.z + offset(pixel / side)).height;
            worst = std::max(worst, std::abs(2000 - depth[pixel] - height));
        }
        // Vertices are snapped to 1/256 pixel, on slopes of up to 4.
        EXPECT_LT(worst / (width / side), error_pixels * 1.2 + 4.0 / 256) << error_pixels;
    }
}

TEST_F(Terrains, NoBackgroundShowsAtAnyBoundaryBetweenLevelsEvenWhileTheyStream) {
    const Terrain terrain = Terrain::create(scene.create(), mountains);
    std::mt19937 dice(1);  // NOLINT(bugprone-random-generator-seed)
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(dice); };
    for (int round = 0; round < 30; ++round) {
        const double x = between(-400, 400), z = between(-300, 300);
        const Vec3 eye{x, ground(terrain, x, z).height + between(2, 60), z};
        // All that lies under the lowest ray's way out of the terrain must be ground.
        Camera camera = Camera{.vertical_fov_radians = 1}.look_at(
            eye, {x + between(-1, 1), eye.y - between(0.3, 2), z + between(-1, 1)});
        if (round % 5 == 4) camera = from_above(0, 0, between(300, 1500));
        settings.set("lod.error_pixels", round % 2 == 0 ? 1 : 30).set("streaming.wait", round % 3 != 0);
        const Size size{160, 120};
        const std::vector<float> depth =
            shared_engine().render_frame({scene, camera, size}, settings, {Output::depth}).views.at(0).depth;
        // A crack is sky with ground above it, in a picture whose verticals are upright.
        std::size_t cracks = 0;
        for (std::size_t pixel = size.width * 2 + 1; pixel + 1 < depth.size(); ++pixel) {
            const auto is_under_ground = [&](std::size_t at) {
                return depth[at - size.width] > 0 && depth[at - 2 * size.width] > 0;
            };
            if (depth[pixel] == 0 && is_under_ground(pixel - 1) && is_under_ground(pixel) && is_under_ground(pixel + 1))
                ++cracks;
        }
        EXPECT_EQ(cracks, 0) << round;
        if (round % 5 == 4) {
            EXPECT_THAT(depth, testing::Each(testing::Gt(0)));
        }
    }
}

TEST_F(Terrains, AStillOwesNothingToEarlierFramesAndAFlightLeavesMemoryFlat) {
    const Terrain terrain = Terrain::create(scene.create(), mountains);
    const auto camera = [&](double x) {
        const double height = ground(terrain, x, 0).height + 30;
        return Camera{}.look_at({x, height, 0}, {x + 100, height - 20, 0});
    };
    const Size size{200, 120};
    const std::vector<Output> outputs{Output::display, Output::depth};
    const Pictures first = still(camera(-1200), size, outputs);
    settings.set("streaming.budget", 0.01);
    EXPECT_GT(shared_engine().render_frame({scene, camera(1200), size}, settings).statistics.streaming, 0);
    settings.set("streaming.wait", true);
    std::vector<std::uint64_t> memory;
    for (int step = 0; step < 48; ++step) {
        const Statistics frame = shared_engine()
                                     .render_frame({scene, camera(1200 * std::sin(step * std::numbers::pi / 6)), size},
                                                   settings, {Output::depth})
                                     .statistics;
        EXPECT_EQ(frame.streaming, 0);
        memory.push_back(frame.gpu_memory_bytes);
    }
    EXPECT_LE(memory.back(), *std::max_element(memory.begin(), memory.begin() + 12));
    const Pictures again = still(camera(-1200), size, outputs);
    EXPECT_EQ(again.depth, first.depth);
    EXPECT_EQ(again.display, first.display);
}

TEST_F(Terrains, LayersLieWhereTheirRulesAndThePaintSay) {
    Terrain terrain = Terrain::create(scene.create(), striped);
    colors();
    terrain.paint("road", {.x = -20, .z = 10, .radius = 15, .hardness = 0.5});
    terrain.paint("b", {.x = 25, .z = -25, .radius = 15, .hardness = 0.5});
    colors();
    // These reach the GPU as strokes.
    terrain.paint("road", {.x = 25, .z = -15, .radius = 9, .strength = 0.6});
    terrain.paint("road", {.x = -20, .z = 10, .radius = 4, .hardness = 1}, 0);
    const std::vector<float> shown = colors();
    double total = 0;
    for (std::size_t pixel = 0; pixel < 2500; ++pixel) {
        const double x = double(pixel % 50) * 2 - 49, z = std::floor(double(pixel) / 50) * 2 - 49;
        const auto share = [&](const char* name) { return terrain.paint_at(name, x, z); };
        total += std::abs(shown[pixel * 4] - share("a") - share("d")) +
                 std::abs(shown[pixel * 4 + 2] - share("c") - share("road"));
        EXPECT_NEAR(share("a") + share("b") + share("c") + share("d") + share("road"), 1, 1e-5);
        const Ground here = ground(terrain, x, z);
        if (here.height < 14) {
            EXPECT_EQ(share("c"), 0);
        }
        if (here.height > 26) {
            EXPECT_EQ(share("a"), 0);
        }
        if (here.normal.y < std::cos(0.93)) {
            EXPECT_EQ(share("a"), 0);
        }
    }
    EXPECT_LT(total / 2500, 0.08);
    EXPECT_EQ(terrain.paint_at("road", -26, 10), 1);
    EXPECT_EQ(terrain.paint_at("road", -20, 10), 0);
    EXPECT_NEAR(terrain.paint_at("road", 25, -15), 0.6, 0.01);

    // A scene that is loaded gets its paint from the host's copy.
    const ScratchFolder folder;
    scene.save(folder / "painted.json");
    const Scene loaded = Scene::load(folder / "painted.json");
    EXPECT_EQ(colors(&loaded), shown);
}

TEST_F(Terrains, ACliffShowsItsTextureUnstretchedAndAPlainDoesNotRepeat) {
    const auto contrast = [&](const Camera& camera, std::size_t step) {
        settings.set("debug.view", "base_color");
        const std::vector<float> picture = still(camera, {64, 64}, {Output::linear}).linear;
        double sum = 0;
        for (std::size_t pixel = 0; pixel < std::size_t{64} * 32; ++pixel)
            sum += std::abs(picture[pixel * 4] - picture[(pixel + step) * 4]);
        return sum;
    };
    Terrain terrain = Terrain::create(scene.create(), R"({"size": [64, 64], "flat_resolution": [65, 65],
        "layers": [{"ground": "gravel", "tile_size": 2, "variation": 0}]})");
    const double of_plain = contrast(from_above(0, 0, 8), 64);
    EXPECT_GT(contrast(from_above(0, 0, 8), std::size_t{16} * 64), 0.8 * of_plain);
    std::vector<float> heights(std::size_t{65} * 65);
    for (std::size_t index = 0; index < heights.size(); ++index)
        heights[index] = -20 * (std::floor(float(index) / 65) - 32);
    terrain.set_heights(heights);
    EXPECT_GT(contrast({.position = {0, 0, 50}, .projection = Projection::orthographic, .height = 8}, 64),
              0.7 * of_plain);
}

TEST_F(Terrains, SculptingShowsAtOnceAndSurvivesSavingAndNewRules) {
    Terrain terrain = Terrain::create(scene.create("ground").set_position({10, 5, 0}),
                                      R"({"size": [512, 512], "flat_resolution": [513, 513],
        "layers": [{"name": "soil"}, {"name": "road", "coverage": 0}], "masks": [{"name": "woods", "value": 1}]})");
    const auto depth = [&](const Scene* other = nullptr) {
        return still(from_above(10, 0, 101), {101, 101}, {Output::depth}, other).depth;
    };
    depth();
    terrain.raise({.x = 10, .radius = 20}, 8);
    EXPECT_NEAR(ground(terrain, 10, 0).height, 13, 1e-5);
    EXPECT_NEAR(ground(terrain, 20, 0).height, 5 + 8 * 0.84375, 1e-5);
    EXPECT_EQ(ground(terrain, 30, 0).height, 5);
    EXPECT_GT(ground(terrain, 25, 0).normal.x, 0.5);
    terrain.flatten({.x = 10, .radius = 3, .hardness = 1}, 7);
    EXPECT_NEAR(depth()[50 * 101 + 50], 2000 - 7, 1);
    const double rim = ground(terrain, 12, 0).height;
    terrain.smooth({.x = 10, .radius = 9, .hardness = 1});
    EXPECT_GT(ground(terrain, 12, 0).height, rim + 1);
    terrain.paint("woods", {.x = 100, .radius = 10, .hardness = 1}, 0.2);
    terrain.paint("road", {.x = -100, .radius = 10, .hardness = 1});
    const std::vector<float> edited = depth();

    terrain.update(R"({"size": [512, 512], "flat_resolution": [513, 513], "masks": [{"name": "woods", "value": 1}],
        "layers": [{"name": "soil"}, {}, {}, {}, {}, {"name": "road", "coverage": 0}]})");
    EXPECT_THAT(refusal_of([&] { terrain.update(R"({"size": [512, 512], "flat_resolution": [513, 513]})"); }),
                HasSubstr("would lose its edits: they paint the layer \"road\", which is gone"));
    const ScratchFolder folder;
    scene.save(folder / "edited.json");
    const Scene loaded = Scene::load(folder / "edited.json");
    EXPECT_LT(difference(depth(&loaded), edited).max, 1e-3);
    const Terrain again = Terrain::of(loaded.find("ground")).value_or(terrain);
    EXPECT_EQ(again.to_json(), terrain.to_json());
    EXPECT_NEAR(again.paint_at("woods", 100, 0), 0.2, 1e-6);
    EXPECT_EQ(again.paint_at("road", -100, 0), 1);

    const std::filesystem::path file = std::filesystem::directory_iterator(folder / "edited.assets")->path();
    std::filesystem::resize_file(file, std::filesystem::file_size(file) - 9);
    EXPECT_THAT(refusal_of([&] { Scene::load(folder / "edited.json"); }), HasSubstr(file.filename().string()));
}

TEST_F(Terrains, SculptingIsCarriedOverToOtherHeights) {
    const auto json = [](int top) {
        return fmt::format(
            R"({{"size": [200, 200], "noise": {{"resolution": 201}}, "layers": [{{}}], "height_range": [0, {}]}})",
            top);
    };
    Terrain terrain = Terrain::create(scene.create(), json(10));
    const Terrain twin = Terrain::create(scene.create(), json(50));
    terrain.raise({.radius = 5}, 2);
    terrain.update(json(50));
    EXPECT_NEAR(ground(terrain, 0, 0).height, ground(twin, 0, 0).height + 2, 1e-4);
    EXPECT_EQ(ground(terrain, 10, 0).height, ground(twin, 10, 0).height);
}

TEST_F(Terrains, TheValleyShowsSkyAboveAndGrassBelow) {
    const Scene valley = load("examples/valley.json");
    settings.set("shadows.enabled", false).set("probes.enabled", false);
    const Size size{32, 18};
    const Pictures pictures = still(valley.default_camera(size), size, {Output::display, Output::ids}, &valley);
    const std::size_t low = std::size_t{16} * 32 + 14;
    EXPECT_EQ(pictures.ids[14], 0);
    EXPECT_GT(pictures.display[low * 4 + 1], pictures.display[low * 4 + 2] + 20);
    EXPECT_GT(std::set(pictures.ids.begin(), pictures.ids.end()).size(), 6);
}

TEST_F(Terrains, TheForestLoadsWithItsCameraAboveTheGround) {
    SKIP_WITHOUT_DATA();
    const ScratchFolder folder;
    std::filesystem::create_directories(folder / "shared");
    std::filesystem::create_directory_symlink(std::filesystem::absolute(data_folder()), folder / "shared/data");
    const Scene forest = load(folder.write("oriel/examples/forest.json", read_text("examples/forest.json")));
    EXPECT_THAT(forest.warnings(), testing::IsEmpty());
    const std::optional<RayHit> below = forest.cast_ray({forest.default_camera({16, 9}).position, {0, -1, 0}});
    EXPECT_THAT(below.value_or(RayHit{}).distance, testing::AllOf(testing::Gt(10), testing::Lt(60)));
}

TEST_F(Terrains, RaysMeetTheGroundFirstWhereItIs) {
    const Entity entity = scene.create().set_position({0, 100, 0});
    const Terrain terrain = Terrain::create(entity, striped);
    std::mt19937 dice(2);  // NOLINT(bugprone-random-generator-seed)
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(dice); };
    for (int round = 0; round < 200; ++round) {
        const Vec3 from{between(-40, 40), 135, between(-40, 40)};
        const Vec3 way = round == 0 ? Vec3{0, -1, 0} : Vec3{between(-40, 40) - from.x, -36, between(-40, 40) - from.z};
        const std::optional<RayHit> hit = scene.cast_ray({from, way});
        if (!hit) FAIL() << round;
        EXPECT_EQ(hit->entity, entity);
        const Vec3& at = hit->position;
        EXPECT_NEAR(at.y, ground(terrain, at.x, at.z).height, 1e-3);
        for (int step = 0; step < 50; ++step) {
            const auto on_way = [&](double start, double end) { return std::lerp(start, end, step / 50.0); };
            ASSERT_GT(on_way(from.y, at.y), ground(terrain, on_way(from.x, at.x), on_way(from.z, at.z)).height);
        }
    }
    EXPECT_FALSE(scene.cast_ray({{60, 135, 0}, {0, -1, 0}}));
}

TEST_F(Terrains, TheHeightRangeAppliesToEveryFormat) {
    const ScratchFolder folder;
    const auto corners = [&](const char* name, const std::string& bytes, const char* range) {
        folder.write(name, bytes);
        const Terrain terrain = Terrain::create(
            scene.create(), fmt::format(R"({{"size": [2, 2], "heightmap": "{}", "layers": [{{}}]{}}})", name, range),
            folder.path());
        return std::pair(ground(terrain, -1, -1).height, ground(terrain, 1, -1).height);
    };
    const auto floats = [](std::array<float, 4> values) {
        return std::string(reinterpret_cast<const char*>(values.data()), sizeof values);
    };
    const char* const range = R"(, "height_range": [-10, 30])";
    EXPECT_EQ(corners("a.r8", std::string("\0\xff\0\0", 4), range), std::pair(-10.0, 30.0));
    EXPECT_EQ(corners("b.r32", floats({0.25f, 0.5f, 0, 0}), range), std::pair(0.0, 10.0));
    EXPECT_EQ(corners("c.r32", floats({700, 900, 800, 800}), range), std::pair(-10.0, 30.0));
    EXPECT_EQ(corners("c.r32", floats({700, 900, 800, 800}), ""), std::pair(700.0, 900.0));
}

TEST_F(Terrains, MistakesAreRefusedByName) {
    const std::pair<const char*, const char*> mistakes[] = {
        {R"({"noise": {"resolution": 100000}})", "resolution"},
        {R"({"flat_resolution": [9000, 9], "upsample": 4})", "would make 35997x33 samples"},
        {R"({"noise": {}, "heightmap": "a.png"})", "keep one"},
        {R"({"heightmap": "missing.png"})", "/heightmap: "},
        {R"({"layers": [{"slopes": [50, 10]}]})", "/layers/0"},
        {R"({"layers": [{"name": "a"}], "masks": [{"name": "a"}]})", "two layers or masks called \"a\""}};
    for (const auto& [json, message] : mistakes) {
        EXPECT_THAT(refusal_of([&] { Terrain::create(scene.create(), json); }), HasSubstr(message));
    }
    Entity entity = scene.create();
    Terrain terrain = Terrain::create(entity, striped);
    EXPECT_THAT(refusal_of([&] { terrain.paint("raod", {}); }), HasSubstr("did you mean \"road\"?"));
    EXPECT_THAT(refusal_of([&] { terrain.raise({.radius = NAN}, 1); }), HasSubstr("radius"));
    EXPECT_THAT(refusal_of([&] { entity.set_mesh(Mesh::box()); }), HasSubstr("has a terrain"));
    EXPECT_GT(still(from_above(0, 0, 10), {1, 1}, {Output::ids}).ids.at(0), 0);
    terrain.remove();
    EXPECT_EQ(still(from_above(0, 0, 10), {1, 1}, {Output::ids}).ids.at(0), 0);
    EXPECT_THAT(refusal_of([&] { terrain.smooth({}); }), HasSubstr("no longer has a terrain"));
}

}  // namespace
}  // namespace oriel::test
