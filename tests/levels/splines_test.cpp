// Roads and rivers, layers' masks, and what scatters read of the ground and of water.
#include "levels/levels.h"
#include "live/scattering.h"

namespace oriel::test {
namespace {

class Splines : public Scattering {
protected:
    Entity add(const std::string& keys) { return scene.create().update(keys, folder.path()); }

    /// The distance from a point to an entity's curve, as seen from above.
    static double distance_to(const std::vector<CurvePoint>& curve, const Vec3& point) {
        double least = INFINITY;
        for (std::size_t i = 1; i < curve.size(); ++i) {
            const dvec2 from(curve[i - 1].position.x - point.x, curve[i - 1].position.z - point.z);
            const dvec2 step = dvec2(curve[i].position.x - point.x, curve[i].position.z - point.z) - from;
            least = std::min(
                least, glm::length(from + step * std::clamp(-glm::dot(from, step) / glm::dot(step, step), 0.0, 1.0)));
        }
        return least;
    }

    static View from_above(const Scene& shown, double x, double z, double metres, std::uint32_t pixels) {
        Camera camera{.projection = Projection::orthographic, .height = metres};
        return {shown, camera.look_at({x, 50, z}, {x, 0, z}), {pixels, pixels}};
    }

    static double hills(double x, double z) { return 3 * std::sin(x / 9) * std::cos(z / 7); }

    ScratchFolder folder;
    const std::string road =
        R"({"name": "road", "spline": {"width": 6, "flatten": {"falloff": 5}, "paint": {"layer": "path"}, "clear_scatter": {"fade": 0},
        "points": [{"position": [-50, 1, -20]}, {"position": [0, 2, 10]}, {"position": [50, 4, 0]}]}})";
    const std::string river = R"({"name": "river", "water": {"wind_speed": 0, "foam": 0},
        "spline": {"width": 8, "flatten": {"depth": 1}, "points": [{"position": [-40, 4, 0]}, {"position": [40, 0, 0]}]}})";
};

TEST_F(Splines, ACurvePassesThroughItsPointsAndNeverOvershootsTheirHeights) {
    const std::vector<CurvePoint> curve =
        add(R"({"position": [0, 0, 5], "spline": {"points": [{"position": [0, 9, 0]}, {"position": [0, 9, 0]},
        {"position": [10, 1, 0], "width": 8}, {"position": [12, 1, 10]}, {"position": [40, 0, 12]}]}})")
            .curve();
    for (const Vec3& point : {Vec3{0, 0, 5}, Vec3{10, 0, 5}, Vec3{12, 0, 15}, Vec3{40, 0, 17}})
        EXPECT_LT(distance_to(curve, point), 1e-9);
    for (std::size_t i = 1; i < curve.size(); ++i) EXPECT_LE(curve[i].position.y, curve[i - 1].position.y + 1e-12);
    EXPECT_EQ(std::ranges::max(curve, {}, &CurvePoint::width).width, 8);
    EXPECT_TRUE(add(R"({"spline": {"points": [{}]}})").curve().empty());
}

TEST_F(Splines, ARoadFlattensAndPaintsTheGroundWhichSpringsBack) {
    Terrain terrain = add_terrain(hills);
    Entity entity = add(road);
    const std::vector<CurvePoint> curve = entity.curve();
    for (const auto& [at, width] : std::span(curve).subspan(1, curve.size() - 2)) {
        EXPECT_NEAR(terrain.ground_at(at.x, at.z).value().height, at.y, 0.01);
        EXPECT_NEAR(scene.cast_ray({{at.x, 20, at.z}, {0, -1, 0}}).value().position.y, at.y, 0.01);
        EXPECT_EQ(terrain.paint_at("path", at.x, at.z + 2), 1);
        EXPECT_EQ(terrain.paint_at("path", at.x, at.z + 8), 0);
        EXPECT_NEAR(terrain.ground_at(std::round(at.x), std::round(at.z) + 14).value().height,
                    hills(std::round(at.x), std::round(at.z) + 14), 1e-5);
    }
    const auto depth_at_bend = [&](const Scene& shown) { return draw(from_above(shown, 0, 10, 2, 1)).depth[0]; };
    EXPECT_NEAR(depth_at_bend(scene), 48, 0.02);
    // Sculpting under the road is kept, and shows once the road has gone.
    terrain.raise({0, 10, 4}, 5);
    scene.save(folder / "level.json");
    const Scene again = load(folder / "level.json");
    EXPECT_NEAR(depth_at_bend(again), 48, 0.02);
    again.find("road").destroy();
    entity.set_visible(false);
    for (const Scene& shown : {scene, again}) EXPECT_NEAR(depth_at_bend(shown), 45, 0.02);
    EXPECT_EQ(terrain.paint_at("path", 0, 10), 0);
}

TEST_F(Splines, NoPlantStandsOnARoadBeforeOrAfterItIsMoved) {
    add_terrain(hills);
    Entity plants = scene.create().set_class_id(5);
    const Scatter meadow = Scatter::create(plants, rules(R"({"offset": {}}, {"sample": {}})", R"("size": [100, 100])",
                                                         R"({"shape": {"size": [0.6, 0.6, 0.6]}})"));
    const Instances all = meadow.instances(everywhere);
    Entity entity = add(road);
    for (const double shift : {0.0, -17.0}) {
        const std::vector<CurvePoint> curve = entity.set_position({0, 0, shift}).curve();
        const auto is_off_road = [&](const ScatteredInstance& plant) { return distance_to(curve, place(plant)) > 3; };
        const Instances left = meadow.instances(everywhere);
        EXPECT_EQ(count(left, is_off_road), left.size());
        EXPECT_EQ(count(all, is_off_road), left.size());
        // A renderer that has drawn the road in its first place is sent the cells that change.
        const View view = from_above(scene, 0, 0, 32, 64);
        const Pictures pictures =
            shared_engine().render_frame(view, one_sample().set("streaming.wait", true), {Output::classes}).views[0];
        for (const double z : {10.0, -7.0}) {
            const auto row = std::span(pictures.classes).subspan(std::size_t(z * 2 + 32) * 64, 64 * 2);
            const auto covered =
                std::ranges::count(row.subspan(26, 12), 5u) + std::ranges::count(row.subspan(64 + 26, 12), 5u);
            EXPECT_EQ(covered == 0, z == 10 + shift) << z << " " << shift;
        }
    }
    expect_no_validation_messages();
}

TEST_F(Splines, ARiverSlopesAndLiesInItsBed) {
    const Terrain terrain = add_terrain([](double, double) { return 5; });
    const Entity entity = add(river);
    EXPECT_NEAR(terrain.ground_at(0, 0).value().height, 1, 1e-5);
    EXPECT_NEAR(terrain.ground_at(20, 2).value().height, 1 - 0.75, 1e-5);
    const Pictures pictures = draw(from_above(scene, 0, 0, 66, 33));
    for (std::size_t column = 0; column < 33; ++column) {
        const std::size_t pixel = std::size_t{16} * 33 + column;
        EXPECT_EQ(scene.object(pictures.ids[pixel]).value().owner, entity);
        EXPECT_NEAR(pictures.depth[pixel], 48 + (2.0 * double(column) - 32) / 20, 1e-3);
        EXPECT_NEAR(pictures.normal[3 * pixel], 0.05 / std::hypot(1, 0.05), 1e-3);
        EXPECT_NE(pictures.ids[pixel + std::size_t{3} * 33], pictures.ids[pixel]);
    }
}

TEST_F(Splines, ARiverWithoutLengthIsNothing) {
    add(R"({"water": {}, "spline": {"points": [{"position": [0, 0, 0]}, {"position": [0, 1, 0]}]}})");
    EXPECT_EQ(covered_pixels(draw(from_above(scene, 0, 0, 8, 8))), 0u);
}

TEST_F(Splines, WhereTwoCrossTheLaterInTheSceneWins) {
    const Terrain terrain = add_terrain(hills);
    const auto road = [&](int y) {
        return add(fmt::format(R"({{"position": [0, {}, 0], "spline": {{"flatten": {{}},
            "points": [{{"position": [-9, 0, 0]}}, {{"position": [9, 0, 0]}}]}}}})",
                               y));
    };
    Entity first = road(5);
    road(2);
    EXPECT_NEAR(terrain.ground_at(0, 0).value().height, 2, 1e-5);
    first.set_parent(scene.create());
    EXPECT_NEAR(terrain.ground_at(0, 0).value().height, 5, 1e-5);
}

TEST_F(Splines, ALevelRiverLooksLikeALakeOfItsShape) {
    add(R"({"position": [0, -1.5, 0], "shape": {"size": [60, 1, 60]}})");
    const std::string look = R"("wind_speed": 0, "foam": 0, "depth": 3)";
    Entity water = add(R"({"water": {"size": [40, 10], )" + look + "}}");
    const View view{scene, Camera{}.look_at({-6, 4, 1}, {0, 0, 0}), {32, 32}};
    const Settings traced = Settings().set("antialiasing.samples", 16).set("lighting.denoise", false);
    const std::array lake = {draw(view), draw(view, traced)};
    water.update(
        R"({"spline": {"width": 10, "points": [{"position": [-20, 0, 0]}, {"position": [-1, 0, 0]}, {"position": [20, 0, 0]}]}, "water": {)" +
        look + "}}");
    EXPECT_LT(difference(draw(view).display, lake[0].display).mean, 0.2);
    EXPECT_LT(difference(draw(view, traced).display, lake[1].display).mean, 1);
}

TEST_F(Splines, ARiversWavesDriftDownstreamAtItsSpeed) {
    Entity entity = add(
        R"({"water": {"flow_speed": 0}, "spline": {"width": 8, "points": [{"position": [0, 0, -40]}, {"position": [0, 0, 40]}]}})");
    scene.set_time(3);
    const Pictures standing = draw(from_above(scene, 0, 0, 1, 32));
    entity.set("water.flow_speed", 2);
    EXPECT_GT(difference(draw(from_above(scene, 0, 0, 1, 32)).normal, standing.normal).mean, 0.005);
    EXPECT_LT(difference(draw(from_above(scene, 0, 6, 1, 32)).normal, standing.normal).mean, 0.0005);
}

TEST_F(Splines, PlantsFollowTheLevelOfALakeOrARiver) {
    add_terrain([](double x, double) { return x / 10; });
    Entity lake = add(R"({"name": "lake", "water": {"size": [200, 20]}})");
    const auto make = [&](const std::string& modifiers) { return Scatter::create(scene.create(), rules(modifiers)); };
    const Scatter reeds = make(R"({"sample": {}}, {"height": {"above_water": "lake", "min": -0.2, "max": 0.3}})");
    const Scatter lilies = make(R"({"sample": {"bands": [{"on_water": "lake"}]}})");
    for (const double level : {1.0, -2.0}) {
        lake.set_position({0, level, 0});
        const Instances shore = reeds.instances(everywhere);
        EXPECT_EQ(shore.size(), 500);
        EXPECT_EQ(count(shore, [&](const auto& reed) { return std::abs(place(reed).y - level - 0.05) < 0.25; }), 500);
        const Instances floating = lilies.instances(everywhere);
        EXPECT_EQ(floating.size(), 20 * (50 + 10 * level));
        EXPECT_EQ(count(floating, [&](const auto& lily) { return place(lily).y == level; }), floating.size());
    }
    add(river).set("spline.clear_scatter.fade", 0);
    const Instances leaves = scatter(
        rules(R"({"sample": {"bands": [{"on_water": "river"}]}})", R"("size": [60, 60], "avoids_splines": false)"));
    EXPECT_EQ(leaves.size(), 60 * 8);
    for (const ScatteredInstance& leaf : leaves) EXPECT_NEAR(place(leaf).y, 2 - place(leaf).x / 20, 1e-9);
}

TEST_F(Splines, ModifiersReadTheMapsThatBakingGives) {
    add_terrain(hills).paint("path", {10, 0, 20});
    const SurfaceMaps maps = bake_surface_maps(scene, {.region = {{-50, -10, -50}, {50, 10, 50}}, .size = {100, 100}});
    const std::string sample = R"({"sample": {"texel": 1}}, )";
    const Instances all = scatter(rules(sample + R"({"data": {"map": "curvature", "from": -0.1, "to": 0.1}},
        {"data": {"index": 1, "map": "green"}}, {"data": {"index": 2, "map": "normal_x", "from": -1}})"));
    ASSERT_EQ(all.size(), 10000);
    for (const ScatteredInstance& one : all) {
        const auto texel = std::size_t(place(one).z + 50) * 100 + std::size_t(place(one).x + 50);
        ASSERT_NEAR(one.data[0], maps.contour[2 * texel + 1] * 5 + 0.5, 1e-4);
        ASSERT_NEAR(one.data[1], maps.color[4 * texel + 1], 1e-6);
        ASSERT_NEAR(one.data[2], maps.normal[3 * texel] / 2 + 0.5, 1e-6);
    }
    EXPECT_EQ(scatter(rules(sample + R"({"surface": {"map": "curvature", "min": 0.01}})")).size(),
              count(all, [](const auto& one) { return one.data[0] >= 0.55f; }));
}

TEST_F(Splines, ALayersMaskLiesUnderItsPaintWhichSurvivesANewName) {
    write_file(folder / "splat.png",
               encode_png(make_image({2, 1}, PixelFormat::rgba8, Bytes{255, 0, 0, 255, 51, 102, 0, 255})));
    const auto keys = [](const std::string& name) {
        return R"({"size": [100, 100], "paint_resolution": 101, "masks": [{"name": "wet", "image": "splat.png"}], "layers": [{"name": "soil"},
            {"name": "sand", "mask": "splat.png"}, {"name": ")" +
               name + R"(", "mask": "splat.png", "mask_channel": "green"}]})";
    };
    Terrain terrain = Terrain::create(scene.create("ground"), keys("moss"), folder.path());
    EXPECT_EQ(terrain.paint_at("sand", -40, 0), 1);
    EXPECT_NEAR(terrain.paint_at("soil", 40, 0), 0.4, 1e-6);
    EXPECT_NEAR(terrain.paint_at("wet", 0, 0), 0.6, 1e-6);
    terrain.paint("moss", {-40, 0, 5, 0.9});
    terrain.update(keys("lichen"), folder.path());
    scene.save(folder / "level.json");
    const Scene again = load(folder / "level.json");
    terrain = Terrain::of(again.find("ground")).value();
    EXPECT_EQ(terrain.paint_at("lichen", -40, 0), 1);
    EXPECT_NEAR(terrain.paint_at("lichen", 40, 0), 0.4, 1e-6);
    terrain.paint("lichen", {-40, 0, 5, 0.9}, 0);
    EXPECT_EQ(terrain.paint_at("sand", -40, 0), 1);
}

}  // namespace
}  // namespace oriel::test
