// Scatters as a whole: what placement depends on, users' modifiers, saving, refusals and pictures.
#include "live/scattering.h"
#include "support/engine.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string varied = R"({"offset": {"range": [9, 0, 9]}}, {"perlin_clip": {"size": 9, "fade": 0.3}},
    {"sample": {"meshes": "cliff", "bands": [{"min": 3}, {"max": 3}], "align": 0.5, "margin": 1, "color": 0.5}},
    {"select": {"patch_size": 7}}, {"rotation": {"tilt": 9}}, {"scale": {}, "only": "a"}, {"tint": {"patch_size": 5}}, {"data": {}})";

std::string two_genera(int distance) {
    return R"({"shape": {}, "name": "a", "distance": )" + std::to_string(distance) +
           R"(}, {"shape": {}, "distance": 5})";
}

void declare_modifiers() {
    static const bool declared = [] {
        register_modifier(
            "drift", "Moves some along an axis, and clips the others",
            {{.name = "metres", .initial = 1.0, .min = 0, .max = 50},
             {.name = "share", .initial = 1.0},
             {.name = "axis", .initial = "x", .choices = {"x", "z"}}},
            [](ScatterCandidates& batch, const ModifierSettings& settings) {
                const std::span<double> places = settings.text("axis") == "x" ? batch.x : batch.z;
                for (std::size_t i = 0; i < batch.size(); ++i) {
                    places[i] += settings.number("metres");
                    batch.keep[i] = batch.random(i) < settings.number("share");
                }
            },
            20);
        register_modifier("spoil", "Leaves a bad value", {{.name = "genus", .initial = false}},
                          [](ScatterCandidates& batch, const ModifierSettings& settings) {
                              if (settings.flag("genus")) batch.genus[0] = 7;
                              batch.y[0] = NAN;
                          });
        return true;
    }();
    ASSERT_TRUE(declared);
}

TEST_F(Scattering, PlacementDependsOnNeitherRegionNorCellSizeNorArea) {
    add_overhang();
    const Instances whole = scatter(rules(varied, R"("size": [100, 100])", two_genera(5)));
    ASSERT_GT(whole.size(), 3000);
    // The draw distance decides the size of cells: here 16, 64 and 128 candidates a side.
    for (const int distance : {300, 3000}) {
        EXPECT_TRUE(same(scatter(rules(varied, R"("size": [100, 100])", two_genera(distance))), whole));
    }
    const Scatter narrow = Scatter::create(scene.create(), rules(varied, R"("size": [100, 100])", two_genera(5)));
    Instances pieces;
    const std::vector<double> cuts = {-99, -16, -3.3, 0, 0.4, 31.9, 99};
    for (std::size_t x = 1; x < cuts.size(); ++x) {
        for (std::size_t z = 1; z < cuts.size(); ++z) {
            const Instances piece = narrow.instances({{cuts[x - 1], -99, cuts[z - 1]}, {cuts[x], 99, cuts[z]}});
            pieces.insert(pieces.end(), piece.begin(), piece.end());
        }
    }
    EXPECT_TRUE(same(pieces, whole));
    const Scatter wide = Scatter::create(scene.create().set_position({77.7, 0, -5}),
                                         rules(varied, R"("size": [1e5, 1e5])", two_genera(5)));
    const Bounds middle{{-30, -99, -30}, {30, 99, 30}};
    EXPECT_TRUE(same(wide.instances(middle), narrow.instances(middle)));
    // On one thread, in another order.
    const ScatterTiming timing = narrow.measure(everywhere);
    EXPECT_EQ(timing.candidates, 10000);
    EXPECT_EQ(timing.instances, whole.size());
}

TEST_F(Scattering, MeshesAreSampledPreciselyFarFromTheOrigin) {
    const Vec3 far{4e9, 1e6, -6e9};
    scene.create("ball").set_mesh(Mesh::sphere(10, 256)).set_position(far).set_scale({-1, 1, 1});
    const Instances instances = scatter(
        rules(R"({"offset": {}}, {"sample": {"meshes": "ball", "align": 1}})", R"("size": [12, 12], "density": 25)"),
        far);
    ASSERT_EQ(instances.size(), 3600);
    for (const ScatteredInstance& one : instances) {
        const Vec3 out{place(one).x - far.x, place(one).y - far.y, place(one).z - far.z};
        ASSERT_NEAR(std::hypot(out.x, out.y, out.z), 10, 0.005);
        ASSERT_NEAR(up_of(one).x, out.x / 10, 0.005);
        ASSERT_NEAR(up_of(one).y, out.y / 10, 0.005);
    }
}

TEST_F(Scattering, AUsersModifierIsCheckedSavedAndReloaded) {
    declare_modifiers();
    const ScratchFolder folder;
    std::filesystem::create_directory(folder / "art");
    save({.size = {1, 1}, .display = {255, 255, 255, 255}}, Output::display, folder / "art/white.png");
    const Scatter made = Scatter::create(
        scene.create("meadow").set_position({0, 2, 0}),
        rules(
            R"({"drift": {"metres": 17, "share": 0.25, "axis": "z"}}, {"mask": {"image": "white.png"}}, {"rotation": {}})",
            R"("size": [100, 100])",
            R"({"lods": [{"shape": {"type": "sphere"}, "distance": 9}, {"shape": {}}], "material": {"base_color_texture": "white.png"}})"),
        folder / "art");
    const Instances instances = made.instances(everywhere);
    EXPECT_NEAR(double(instances.size()), 2500, 180);
    EXPECT_EQ(count(instances, [](const auto& one) { return std::abs(place(one).z - 17) > 50; }), 0);
    EXPECT_NEAR(double(made.instances({{-50, 0, 57}, {50, 9, 67}}).size()), 250, 60);

    scene.save(folder / "scene.json");
    EXPECT_THAT(read_text(folder / "scene.json"),
                AllOf(HasSubstr(R"("axis": "z")"), HasSubstr(R"("image": "art/white.png")"),
                      HasSubstr(R"("base_color_texture": "art/white.png")")));
    const Scene again = load(folder / "scene.json");
    EXPECT_TRUE(same(Scatter::of(again.find("meadow"))->instances(everywhere), instances));
    EXPECT_TRUE(same(scatter(made.to_json(), {0, 2, 0}), instances));
    EXPECT_THAT(Scene::schema(), HasSubstr("Moves some along an axis"));

    const auto refusal = [&](const std::string& modifier) { return refusal_of([&] { scatter(rules(modifier)); }); };
    EXPECT_THAT(refusal(R"({"drift": {"metres": 51}})"), HasSubstr("/modifiers/0/drift/metres is 51"));
    EXPECT_THAT(refusal(R"({"drift": {"metres": 21}})"),
                AllOf(HasSubstr("/modifiers/0/drift"), HasSubstr("reach of 20")));
    EXPECT_THAT(refusal(R"({"spoil": {}})"), HasSubstr("not finite"));
    EXPECT_THAT(refusal(R"({"spoil": {"genus": true}})"), HasSubstr("genus 7"));
    EXPECT_THAT(refusal_of([] { register_modifier("offset", "", {}, [](auto&, auto&) {}); }), HasSubstr("is taken"));
}

TEST_F(Scattering, ModelsFromFilesAndFromCodeAreSavedByName) {
    const ScratchFolder folder;
    // A mesh made in code is saved as a baked model.
    Scene source;
    source.create().set_mesh(Mesh::create({.positions = {0, 0, 0, 1, 0, 0, 0, 1, 0}}));
    source.save(folder / "source.json");
    std::filesystem::copy(std::filesystem::directory_iterator(folder / "source.assets")->path(), folder / "leaf.oriel");
    const std::string json = rules(R"({"sample": {"meshes": "stone"}})", R"("size": [4, 4], "density": 50)",
                                   R"({"model": "leaf.oriel"}, {"nature": {"type": "lily", "seed": 2}})");
    const Scene first = load(folder.write(
        "first.json",
        R"({"entities": [{"name": "stone", "nature": {"type": "rock"}}, {"name": "moss", "scatter": )" + json + "}]}"));
    std::filesystem::create_directory(folder / "other");
    first.save(folder / "other/second.json");
    EXPECT_THAT(read_text(folder / "other/second.json"),
                AllOf(HasSubstr("../leaf.oriel"), HasSubstr("rock"), HasSubstr("lily")));
    const Scene second = load(folder / "other/second.json");
    const Instances instances = Scatter::of(first.find("moss"))->instances(everywhere);
    EXPECT_GT(instances.size(), 20);
    EXPECT_TRUE(same(Scatter::of(second.find("moss"))->instances(everywhere), instances));
    EXPECT_THAT(refusal_of([&] { Scene::load(folder / "other/second.json", {.confine_to = folder / "other"}); }),
                HasSubstr("/genera/0/model"));
}

TEST_F(Scattering, AbsurdOrSenselessRulesAreRefused) {
    Scatter kept = Scatter::create(scene.create("wood"), rules(""));
    const std::string small = R"("size": [9, 9])";
    const std::vector<std::pair<std::string, std::string>> cases = {
        {rules("", R"("density": 1e6)"), "/density is 1e+06, which puts 1e+10 candidates"},
        {rules("", R"("size": [1e5, 1e5], "density": 8)", R"({"shape": {}, "distance": 4000})"),
         "4.02e+08 candidates within 4000 m"},
        {rules("", R"("size": [1e9, 1e9])"), "holds 1e+18 candidates"},
        {rules("", R"("size": [1e9, 0.01])", R"({"shape": {}, "distance": 1e9})"), "candidates within 1e+09 m"},
        {rules("", R"("density": 0)"), "/density is 0"},
        {rules("", small, ""), "/genera has 0 entries"},
        {rules("", small, "{}"), "/genera/0 needs just one of"},
        {rules("", small, R"({"shape": {}, "weight": 0})"), "a weight of 0"},
        {rules("", small, R"({"model": "none.glb"})"), "/genera/0/model"},
        {rules("", small, R"({"lods": [{"shape": {}}, {"shape": {}}]})"), "/lods/0 needs a \"distance\""},
        {rules("{}"), "/modifiers/0 has no modifier"},
        {rules(R"({"offset": {}, "scale": {}})"), "has offset and scale"},
        {rules(R"({"rotaton": {}})"), "rotation"},
        {rules(R"({"scale": {"min": 2}})"), "/scale/min is 2"},
        {rules(R"({"scale": {}, "only": "oka"})", small, R"({"shape": {}, "name": "oak"})"),
         "no genus is called \"oka\""},
        {rules(R"({"select": {"weights": {"oak": 0}}})", small, R"({"shape": {}, "name": "oak"})"),
         "/weights are all 0"},
        {rules(R"({"mask": {}})"), "needs either \"image\" or \"paint\""},
        {rules(R"({"mask": {"image": "none.png"}})"), "/mask/image"},
        {rules(R"({"exclude": {}})"), "has no area"},
        {rules(R"({"sample": {"bands": [{"min": 2, "max": 1}]}})"), "/bands/0/min is 2"},
        {rules(R"({"sample": {"bands": [{"look": "up"}]}})"), "no underside"}};
    for (const auto& [json, message] : cases) {
        EXPECT_THAT(refusal_of([&] { kept.update(json); }), AllOf(HasSubstr("\"wood\""), HasSubstr(message)));
    }
    EXPECT_EQ(kept.instances(everywhere).size(), 10000);
    EXPECT_THAT(refusal_of([&] { kept.instances({{NAN, 0, 0}, {1, 1, 1}}); }), HasSubstr("the region"));
    kept.update(rules("", R"("size": [1e5, 1e5])"));
    EXPECT_THAT(refusal_of([&] { kept.instances(everywhere); }), HasSubstr("holds 1e+10 candidates"));
    kept.remove();
    EXPECT_FALSE(Scatter::of(scene.find("wood")));
    EXPECT_THAT(refusal_of([&] { kept.to_json(); }), HasSubstr("no longer has a scatter"));
}

TEST_F(Scattering, AFileIsWarnedOfNamesThatFindNothing) {
    const ScratchFolder folder;
    const std::string json =
        rules(R"({"sample": {"meshes": "clif"}}, {"sample": {"meshes": "cliff"}}, {"mask": {"paint": "wods"}})");
    const Scene loaded = load(
        folder.write("scene.json", R"({"entities": [{"scatter": )" + json + R"(}, {"name": "cliff", "shape": {}}]})"));
    EXPECT_THAT(loaded.warnings(), ElementsAre(HasSubstr("\"clif\""), HasSubstr("\"wods\"")));
}

TEST_F(Scattering, TheListedInstancesAreTheOnesDrawn) {
    const std::string json = rules(R"({"offset": {"range": [1, 1, 1]}}, {"rotation": {"tilt": 60}}, {"scale": {}})",
                                   R"("size": [24, 24], "density": 0.3)");
    const Scatter boxes = Scatter::create(scene.create(), json);
    std::vector<Transform> copies;
    for (const ScatteredInstance& one : boxes.instances(everywhere)) copies.push_back(one.transform);
    Scene twin;
    twin.create().set_mesh(Mesh::box()).set_copies(copies);
    const Camera camera = twin.default_camera({128, 128});
    const Pictures drawn = draw({scene, camera, {128, 128}});
    const Pictures expected = draw({twin, camera, {128, 128}});
    std::size_t different = 0;
    for (std::size_t i = 0; i < drawn.depth.size(); ++i)
        different += std::abs(drawn.depth[i] - expected.depth[i]) > 0.01f ? 1 : 0;
    EXPECT_GT(covered_pixels(expected), 1500);
    EXPECT_LT(different, 20);
}

TEST_F(Scattering, AStillAfterEditsAndAFailedFrameEqualsAFreshOne) {
    declare_modifiers();
    const std::string last =
        rules(R"({"offset": {}}, {"rotation": {}})", R"("size": [40, 40], "density": 0.2)", two_genera(300));
    Scene fresh;
    Scatter::create(fresh.create(), last);
    const Camera camera = fresh.default_camera({64, 64});
    Scatter edited = Scatter::create(scene.create(), rules(""));
    draw({scene, camera, {64, 64}});
    edited.update(rules(R"({"spoil": {}})"));
    EXPECT_THAT(refusal_of([&] { draw({scene, camera, {64, 64}}); }), HasSubstr("/modifiers/0/spoil"));
    edited.update(rules(R"({"offset": {}}, {"rotation": {}})", R"("size": [40, 40], "density": 0.2)", two_genera(30)));
    const Pictures nearer = draw({scene, camera, {64, 64}});
    edited.update(last);
    const Pictures expected = draw({fresh, camera, {64, 64}});
    EXPECT_GT(covered_pixels(expected), covered_pixels(nearer) + 50);
    EXPECT_TRUE(same_pictures(draw({scene, camera, {64, 64}}), expected));
}

TEST_F(Scattering, MapsShowEachLevelOfAnOverhang) {
    add_overhang();
    const auto bake = [&](double low, double high, bool up) {
        return bake_surface_maps(scene, {.region = {{-20, low, -5}, {20, high, 15}}, .size = {160, 20}, .look_up = up});
    };
    const SurfaceMaps top = bake(-1, 9, false);
    const SurfaceMaps floor = bake(-1, 3, false);
    const SurfaceMaps roof = bake(0, 9, true);
    for (std::size_t texel = 0; texel < top.height.size(); ++texel) {
        const auto [row, column] = std::div(int(texel), 160);
        const bool on_slab = column >= 40 && column < 120 && row < 15;
        const bool by_rim = ((column == 39 || column == 40 || column == 119 || column == 120) && row < 15) ||
                            ((row == 14 || row == 15) && column >= 40 && column < 120);
        ASSERT_NEAR(top.height[texel], on_slab ? 7 : 1, 1e-5);
        ASSERT_NEAR(top.color[texel * 4], on_slab ? 0.5 : 0.2, 1e-5);
        ASSERT_EQ(top.contour[texel * 2], by_rim ? 1 : 0) << column << " " << row;
        ASSERT_EQ(floor.height[texel], 1);
        ASSERT_EQ(floor.contour[texel * 2], 0);
        ASSERT_TRUE(on_slab ? std::abs(roof.height[texel] - 5) < 1e-5 : std::isnan(roof.height[texel]));
        ASSERT_NEAR(roof.normal[texel * 3 + 1], on_slab ? -1 : 0, 1e-4);
        ASSERT_EQ(roof.color[texel * 4 + 3], on_slab ? 1 : 0);
    }
    EXPECT_THAT(refusal_of([&] { bake_surface_maps(scene, {.region = {{}, {1, 1, 1}}, .size = {16384, 16384}}); }),
                HasSubstr("268435456 texels"));
}

TEST_F(Scattering, MapsOfABallHaveItsNormalsAndCurvature) {
    scene.create().set_mesh(Mesh::sphere(4, 128));
    for (const bool up : {false, true}) {
        const SurfaceMaps maps =
            bake_surface_maps(scene, {.region = {{-2, -5, -2}, {2, 5, 2}}, .size = {20, 20}, .look_up = up});
        for (std::size_t texel = 0; texel < maps.height.size(); ++texel) {
            const auto [row, column] = std::div(int(texel), 20);
            const double x = column * 0.2 - 1.9;
            const double z = row * 0.2 - 1.9;
            ASSERT_NEAR(maps.height[texel], 5 + (up ? -1 : 1) * std::sqrt(16 - x * x - z * z), 0.005);
            ASSERT_NEAR(maps.normal[texel * 3 + 2], z / 4, 0.005);
            ASSERT_EQ(maps.contour[texel * 2], 0);
            ASSERT_NEAR(maps.contour[texel * 2 + 1], 0.25, 0.02);
        }
    }
}

TEST_F(Scattering, MapsReadTexturesAndSeeThroughCutOuts) {
    const Texture texture = Texture::create({2, 1}, {255, 0, 0, 255, 0, 255, 0, 0}, {.mips = false});
    MeshArrays sheet{.positions = {0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0}, .indices = {0, 1, 2, 0, 2, 3}};
    sheet.uv0 = {0, 0, 0, 1, 1, 1, 1, 0};
    scene.create().set_mesh(Mesh::create(sheet), Material::create({.base_color = {0.5f, 1, 1},
                                                                   .alpha_cutoff = 0.5f,
                                                                   .base_color_texture = {.texture = texture}}));
    const SurfaceMaps maps = bake_surface_maps(scene, {.region = {{0, -1, 0}, {1, 1, 1}}, .size = {2, 1}});
    EXPECT_THAT(maps.color, ElementsAre(0.5f, 0, 0, 1, 0, 0, 0, 0));
}

}  // namespace
}  // namespace oriel::test
