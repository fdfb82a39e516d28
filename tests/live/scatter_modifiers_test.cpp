// Each built-in modifier against its definition. Counts are held to about four standard deviations.
#include "live/scattering.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

const std::string three_genera =
    R"({"shape": {}, "name": "oak", "weight": 1}, {"shape": {}, "name": "oak", "weight": 3},
                                    {"shape": {}, "name": "pine", "weight": 6, "scale": 2})";
const std::string hectare = R"("size": [100, 100])";

double count_genus(const Instances& instances, std::uint32_t genus) {
    return count(instances, [&](const auto& one) { return one.genus == genus; });
}

/// By Kolmogorov and Smirnov's distance.
template <class Value>
void expect_even(const Instances& instances, double low, double high, const Value& value, double tolerance = 0.025) {
    std::vector<double> shares;
    for (const ScatteredInstance& one : instances) shares.push_back((value(one) - low) / (high - low));
    std::ranges::sort(shares);
    ASSERT_GE(shares.size(), 10000);
    EXPECT_GE(shares.front(), -1e-5);
    EXPECT_LE(shares.back(), 1 + 1e-5);
    double worst = 0;
    for (std::size_t i = 0; i < shares.size(); ++i)
        worst = std::max(worst, std::abs(shares[i] - double(i) / double(shares.size())));
    EXPECT_LT(worst, tolerance);
}

TEST_F(Scattering, WithoutModifiersInstancesStandOnAGridOfTheRequestedDensity) {
    const Instances instances = scatter(rules("", R"("size": [30, 20], "density": 4)"), {100, 7, -3});
    ASSERT_EQ(instances.size(), 30 * 20 * 4);
    for (std::size_t i = 0; i < instances.size(); ++i) {
        const auto [column, row] = std::div(int(i), 40);
        ASSERT_EQ(values_of(instances[i]), values_of({{{85.25 + 0.5 * column, 7, -12.75 + 0.5 * row}}}));
    }
    EXPECT_NEAR(double(scatter(rules("", R"("size": [900, 700], "density": 0.033)")).size()), 900 * 700 * 0.033, 300);
}

TEST_F(Scattering, OffsetsAreEvenAndIndependent) {
    const Instances jittered = scatter(rules(R"({"offset": {}})"));
    const auto fraction = [](double value) { return value - std::floor(value); };
    expect_even(jittered, 0, 1, [&](const auto& one) { return fraction(place(one).x); });
    expect_even(jittered, 0, 1, [&](const auto& one) { return fraction(place(one).z); });
    expect_even(jittered, 0, 1, [&](const auto& one) { return fraction(place(one).x - place(one).z); });
    const Instances ranged = scatter(rules(R"({"offset": {"range": [0.1, 3, 0]}})"));
    expect_even(ranged, 0.4, 0.6, [&](const auto& one) { return fraction(place(one).x); });
    expect_even(ranged, -3, 3, [](const auto& one) { return place(one).y; });
    EXPECT_EQ(count(ranged, [&](const auto& one) { return fraction(place(one).z) != 0.5; }), 0);
}

TEST_F(Scattering, RotationTurnsAboutYAndLeansAnyWay) {
    const auto turn = [](const auto& one) {
        return degrees(2 * std::atan(one.transform.rotation.y / one.transform.rotation.w));
    };
    expect_even(scatter(rules(R"({"rotation": {}})")), -180, 180, turn);
    expect_even(scatter(rules(R"({"rotation": {"turn": 40}})")), -20, 20, turn);
    const Instances leaning = scatter(rules(R"({"rotation": {"turn": 0, "tilt": 30}})"));
    expect_even(leaning, 0, 30, [](const auto& one) { return degrees(std::acos(up_of(one).y)); });
    expect_even(leaning, -180, 180, [](const auto& one) { return degrees(std::atan2(up_of(one).x, up_of(one).z)); });
}

TEST_F(Scattering, ScalesAndTintsMultiply) {
    const Instances instances = scatter(rules(R"({"scale": {"min": 2, "max": 2}}, {"scale": {"min": 1, "max": 3}},
        {"tint": {"from": [0.5, 0.5, 0.5], "to": [0.5, 0.5, 0.5]}}, {"tint": {"from": [0, 1, 1], "to": [1, 0, 1]}})"));
    expect_even(instances, 2, 6, [](const auto& one) { return one.transform.scale.x; });
    expect_even(instances, 0, 0.5, [](const auto& one) { return one.tint.r; });
    EXPECT_EQ(
        count(instances,
              [](const auto& one) { return std::abs(one.tint.r + one.tint.g - 0.5) > 1e-6 || one.tint.b != 0.5f; }),
        0);
}

TEST_F(Scattering, PerlinNoiseIsAboutEvenAndSmoothAndFinerWithMoreOctaves) {
    const auto noise = [&](const std::string& keys, const Vec3& position = {}) {
        return scatter(rules(R"({"perlin_scale": {"min": 1, "max": 2, )" + keys + "}}"), position);
    };
    const auto roughness = [](const Instances& grid) {
        double largest = 0;
        for (std::size_t i = 1; i < grid.size(); ++i) {
            if (i % 100 != 0)
                largest = std::max(largest, std::abs(grid[i].transform.scale.x - grid[i - 1].transform.scale.x));
        }
        return largest;
    };
    for (const char* keys : {R"("size": 2, "octaves": 1)", R"("size": 2, "octaves": 4)"}) {
        expect_even(noise(keys), 1, 2, [](const auto& one) { return one.transform.scale.x; }, 0.05);
    }
    for (const Vec3& position : {Vec3{}, Vec3{3e10, 0, -7e9}}) {
        const double smooth = roughness(noise(R"("size": 40, "octaves": 1)", position));
        EXPECT_THAT(smooth, testing::AllOf(testing::Gt(0.01), testing::Lt(0.12)));
        EXPECT_GT(roughness(noise(R"("size": 40, "octaves": 4, "gain": 0.8)", position)), 2 * smooth);
    }
}

TEST_F(Scattering, PerlinClipKeepsTheHighestNoiseOfASharedPattern) {
    const std::string noise = R"("size": 3, "pattern": 5)";
    const Instances values = scatter(rules(R"({"perlin_scale": {"min": 1, "max": 2, )" + noise + "}}"));
    const std::string clip = R"({"perlin_clip": {"coverage": 0.3, )" + noise;
    const Instances kept = scatter(rules(clip + "}}", hectare + R"(, "seed": 9)"));
    const Instances rest = scatter(rules(clip + R"(, "invert": true}})"));
    EXPECT_NEAR(double(kept.size()), 3000, 400);
    Instances high;
    for (const ScatteredInstance& one : values) {
        if (one.transform.scale.x >= 1.7) high.push_back({{place(one)}});
    }
    EXPECT_TRUE(same(kept, high));
    EXPECT_EQ(kept.size() + rest.size(), 10000);
    EXPECT_EQ(scatter(rules(R"({"perlin_clip": {"size": 3, "coverage": 0}})")).size(), 0);
    EXPECT_EQ(scatter(rules(R"({"perlin_clip": {"size": 3, "coverage": 1}})")).size(), 10000);
}

TEST_F(Scattering, SamplingSnapsAlignsColoursAndClipsBeyondTheTerrain) {
    const Terrain terrain = add_terrain([](double x, double z) { return 0.3 * x + 4 * std::sin(z / 9 + x / 5); });
    const std::string wide = R"("size": [200, 20])";
    const Instances square = scatter(
        rules(R"({"offset": {}}, {"rotation": {}}, {"sample": {"align": 1, "lift": -0.25, "color": 1}})", wide));
    const Instances halfway = scatter(rules(
        R"({"offset": {}}, {"sample": {"align": 0.5, "snap": false, "color": 0.5, "white": [0.4, 0.4, 0.4]}}, {"rotation": {}})",
        wide));
    ASSERT_EQ(square.size(), 128 * 20);
    ASSERT_EQ(halfway.size(), square.size());
    for (std::size_t i = 0; i < square.size(); ++i) {
        const Ground ground = *terrain.ground_at(place(square[i]).x, place(square[i]).z);
        const Vec3 up = up_of(square[i]);
        ASSERT_NEAR(place(square[i]).y, ground.height - 0.25, 1e-9);
        ASSERT_LT(std::hypot(up.x - ground.normal.x, up.y - ground.normal.y, up.z - ground.normal.z), 1e-5);
        ASSERT_NEAR(square[i].tint.r, 0.2, 1e-5);
        ASSERT_EQ(place(halfway[i]).y, 0);
        ASSERT_NEAR(std::acos(up_of(halfway[i]).y), std::acos(ground.normal.y) / 2, 1e-4);
        ASSERT_NEAR(halfway[i].tint.r, 0.75, 1e-5);
    }
}

TEST_F(Scattering, LimitsOfSlopeAndHeightClipAndFade) {
    add_terrain([](double x, double) { return x * x / 100; });  // its slope is atan(x / 50)
    const auto reach = [](const auto& one) { return std::abs(place(one).x); };
    const Instances sloping = scatter(rules(R"({"sample": {}}, {"slope": {"min": 11.31, "max": 30.96}})"));
    EXPECT_EQ(sloping.size(), 4000);
    EXPECT_EQ(count(sloping, [&](const auto& one) { return reach(one) > 10 && reach(one) < 30; }), 4000);
    const Instances low = scatter(rules(R"({"sample": {}}, {"height": {"max": 4}})"));
    EXPECT_EQ(low.size(), 4000);
    EXPECT_EQ(count(low, [&](const auto& one) { return reach(one) < 20; }), 4000);
    for (const double height : {4.9, 7.5, 10.0, 14.0, 15.1}) {
        const Instances faded = scatter(rules(R"({"height": {"min": 10, "fade": 10}})"), {0, height, 0});
        EXPECT_NEAR(double(faded.size()), std::clamp((height - 5) * 1000, 0.0, 10000.0), 200);
    }
}

TEST_F(Scattering, PlantsStandOnBothLevelsOfAnOverhangAndHangFromIt) {
    add_overhang();
    scene.create("walker").set_mesh(Mesh::box({4, 4, 4})).set_position({20, 2, 20});
    const auto at_height = [](double height) {
        return [=](const auto& one) { return std::abs(place(one).y - height) < 1e-6; };
    };
    const Instances both =
        scatter(rules(R"({"offset": {}}, {"sample": {"meshes": "cliff", "bands": [{"min": 3}, {"max": 3}]}})"));
    EXPECT_EQ(count(both, at_height(6)), 400);
    EXPECT_EQ(count(both, at_height(0)), 10000);
    EXPECT_EQ(both.size(), 10400);
    const Instances top = scatter(rules(R"({"sample": {"meshes": "*"}})"));
    EXPECT_EQ(count(top, at_height(6)), 400);
    EXPECT_EQ(count(top, at_height(4)), 16);
    EXPECT_EQ(top.size(), 10000);
    // A band that begins inside the slab sees only the back of its underside.
    EXPECT_EQ(count(scatter(rules(R"({"sample": {"meshes": "cliff", "bands": [{"max": 5.5}]}})")), at_height(0)),
              10000);
    const Instances vines =
        scatter(rules(R"({"sample": {"meshes": "cliff", "align": 1, "margin": 2, "bands": [{"look": "up"}]}})"));
    EXPECT_EQ(count(vines, at_height(5)), 16 * 16);
    EXPECT_EQ(count(vines, [](const auto& one) { return up_of(one).y > 0.9999; }), double(vines.size()));
}

TEST_F(Scattering, LiliesFloatWhereTheWaterIsShallow) {
    add_terrain([](double x, double) { return x / 10; });
    const Instances lilies = scatter(rules(R"({"sample": {"align": 1, "bands": [{"min": -1, "water": 2}]}})"));
    EXPECT_EQ(lilies.size(), 3000);
    EXPECT_EQ(count(lilies,
                    [](const auto& one) {
                        return place(one).y == 2 && std::abs(place(one).x - 5) < 15 && up_of(one).y == 1;
                    }),
              3000);
}

TEST_F(Scattering, AnImageMaskIsAChanceWithItsTopAtTheLowestZ) {
    const ScratchFolder folder;
    Pictures image{.size = {1, 100}};
    for (int row = 0; row < 100; ++row)
        image.display.insert(image.display.end(), {std::uint8_t(row < 30 ? 255 : row < 70 ? 64 : 0), 9, 9, 255});
    save(image, Output::display, folder / "mask.png");
    const Instances kept = scatter(rules(R"({"mask": {"image": "mask.png"}})"), {500, 0, 50}, folder.path());
    EXPECT_EQ(count(kept, [](const auto& one) { return place(one).z < 30; }), 3000);
    EXPECT_NEAR(count(kept, [](const auto& one) { return place(one).z > 30; }), 1004, 110);
    EXPECT_EQ(count(kept, [](const auto& one) { return place(one).z > 70; }), 0);
    EXPECT_EQ(scatter(rules(R"({"mask": {"image": "mask.png", "invert": true}})"), {500, 0, 50}, folder.path()).size(),
              10000 - kept.size());
}

TEST_F(Scattering, APaintedMaskOrLayerIsAChance) {
    Terrain terrain = add_terrain([](double, double) { return 0; });
    terrain.paint("woods", {.x = 20, .z = -10, .radius = 25}, 0.8);
    terrain.paint("path", {.x = -20, .z = 15, .radius = 20, .hardness = 0.5});
    for (const std::string name : {"woods", "path", "soil"}) {
        double expected = 0;
        for (const ScatteredInstance& one : scatter(rules("")))
            expected += terrain.paint_at(name, place(one).x, place(one).z);
        const Instances kept = scatter(rules(R"({"mask": {"paint": ")" + name + R"("}})"));
        EXPECT_GT(expected, 500);
        EXPECT_NEAR(double(kept.size()), expected, 70);
        EXPECT_EQ(count(kept, [&](const auto& one) { return terrain.paint_at(name, place(one).x, place(one).z) == 0; }),
                  0);
    }
}

TEST_F(Scattering, ExclusionsClipTheirShapesAndShuffleNothingElse) {
    const std::string after = R"({"rotation": {}}, {"scale": {}})";
    const Instances all = scatter(rules(R"({"offset": {}}, )" + after));
    const auto expect_clipped = [&](const std::string& keys, const auto& is_inside) {
        Instances expected = all;
        EXPECT_GT(std::erase_if(expected, [&](const auto& one) { return is_inside(place(one).x, place(one).z); }), 100);
        EXPECT_TRUE(same(scatter(rules(R"({"offset": {}}, {"exclude": {)" + keys + "}}, " + after)), expected)) << keys;
    };
    expect_clipped(R"("center": [10, -20], "radius": 12)",
                   [](double x, double z) { return std::hypot(x - 10, z + 20) <= 12; });
    expect_clipped(R"("center": [10, -20], "radius": 6, "invert": true)",
                   [](double x, double z) { return std::hypot(x - 10, z + 20) > 6; });
    expect_clipped(R"("size": [80, 6], "rotation": 45)", [](double x, double z) {
        return std::abs(x - z) <= 40 * std::numbers::sqrt2 && std::abs(x + z) <= 3 * std::numbers::sqrt2;
    });
    expect_clipped(R"("center": [5, -30], "end": [5, 40], "radius": 2)",
                   [](double x, double z) { return std::hypot(x - 5, z - std::clamp(z, -30.0, 40.0)) <= 2; });
    // A cone of chances takes a third of its circle.
    EXPECT_NEAR(double(scatter(rules(R"({"exclude": {"fade": 45}})")).size()), 10000 - std::numbers::pi * 45 * 45 / 3,
                130);
}

TEST_F(Scattering, GenusWeightsAreMet) {
    const Instances own = scatter(rules("", hectare, three_genera));
    EXPECT_NEAR(count_genus(own, 0), 1000, 120);
    EXPECT_NEAR(count_genus(own, 1), 3000, 190);
    EXPECT_EQ(count_genus(own, 2), count(own, [](const auto& one) { return one.transform.scale.x == 2; }));
    const Instances selected =
        scatter(rules(R"({"select": {"weights": {"oak": 4, "pine": 1}}})", hectare, three_genera));
    EXPECT_NEAR(count_genus(selected, 0), 2000, 160);
    EXPECT_NEAR(count_genus(selected, 1), 6000, 200);
    const Instances reseeded = scatter(rules("", hectare + R"(, "seed": 1)", three_genera));
    double alike = 0;
    for (std::size_t i = 0; i < own.size(); ++i) alike += own[i].genus == reseeded[i].genus ? 1 : 0;
    EXPECT_NEAR(alike, 100 + 900 + 3600, 200);
}

TEST_F(Scattering, SelectionFollowsLimitsAndFormsStands) {
    add_terrain([](double x, double) { return x; });
    const Instances zoned = scatter(rules(R"({"sample": {}}, {"select": {"weights": {"oak": 1}}},
        {"select": {"weights": {"pine": 1}, "heights": {"min": 20}}}, {"select": {"slopes": {"max": 40}}})",
                                          hectare, three_genera));
    EXPECT_EQ(count(zoned, [](const auto& one) { return (one.genus == 2) == (place(one).x > 20); }), 10000);
    const Instances stands = scatter(rules(R"({"select": {"patch_size": 10}})", R"("size": [300, 300])", three_genera));
    double alike = 0;
    for (std::size_t i = 1; i < stands.size(); ++i) alike += stands[i].genus == stands[i - 1].genus ? 1 : 0;
    EXPECT_GT(alike / 90000, 0.75);  // by chance, 0.46
    EXPECT_NEAR(count_genus(stands, 2) / 90000, 0.6, 0.06);
}

TEST_F(Scattering, OnlyConfinesAModifierToTheGeneraOfAName) {
    Instances expected = scatter(rules("", hectare, three_genera));
    const Instances scaled = scatter(rules(R"({"scale": {}})", hectare, three_genera));
    for (std::size_t i = 0; i < expected.size(); ++i) {
        if (expected[i].genus != 2) expected[i] = scaled[i];
    }
    EXPECT_TRUE(same(scatter(rules(R"({"scale": {}, "only": "oak"})", hectare, three_genera)), expected));
}

TEST_F(Scattering, DataComesFromItsSources) {
    add_terrain([](double x, double) { return x; });
    const Instances instances =
        scatter(rules(R"({"sample": {}}, {"data": {}}, {"data": {"index": 1, "source": "constant", "value": 0.25}},
        {"data": {"index": 2, "source": "height", "from": 20, "to": -20}}, {"data": {"index": 3, "source": "slope", "to": 90}})"));
    expect_even(instances, 0, 1, [](const auto& one) { return one.data[0]; });
    for (const ScatteredInstance& one : instances) {
        ASSERT_EQ(one.data[1], 0.25f);
        ASSERT_NEAR(one.data[2], std::clamp((20 - place(one).x) / 40, 0.0, 1.0), 1e-5);
        ASSERT_NEAR(one.data[3], 0.5, 1e-5);
    }
    const Instances others =
        scatter(rules(R"({"scale": {"min": 1, "max": 2}}, {"data": {"source": "scale", "from": 1, "to": 2}},
        {"data": {"index": 1, "source": "noise", "patch_size": 2}})"));
    EXPECT_EQ(count(others, [](const auto& one) { return std::abs(one.data[0] + 1 - one.transform.scale.x) > 1e-6; }),
              0);
    expect_even(others, 0, 1, [](const auto& one) { return one.data[1]; }, 0.05);
}

}  // namespace
}  // namespace oriel::test
