// Levels of detail at the default error, against full detail.
#include <algorithm>
#include <numbers>

#include "support/engine.h"

namespace oriel::test {
namespace {

/// A level view of the scene from `azimuth` radians, in which its height takes `pixels_tall` of a square picture.
View view_at_size(const Scene& scene, Projection projection, double pixels_tall, double azimuth) {
    const auto [low, high] = *scene.bounds();
    const double height = high.y - low.y, width = std::hypot(high.x - low.x, high.z - low.z);
    const auto side = std::uint32_t(pixels_tall * std::max(width / height, 1.0) * 1.1) + 4;
    const double view_height = height * side / pixels_tall;
    // As far away as in a picture 1,080 pixels tall with a field of view of 60 degrees.
    const double distance = height / pixels_tall * 540 / std::tan(std::numbers::pi / 6);
    const Vec3 center{(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    Camera camera{.projection = projection,
                  .vertical_fov_radians = 2 * std::atan(view_height / 2 / distance),
                  .height = view_height};
    camera.look_at({center.x + distance * std::sin(azimuth), center.y, center.z + distance * std::cos(azimuth)},
                   center);
    return {scene, camera, {side, side}};
}

Settings cut_out(int samples, double error_pixels) {
    return Settings()
        .set("lighting.mode", "direct")
        .set("environment.background", false)
        .set("antialiasing.samples", samples)
        .set("lod.error_pixels", error_pixels);
}

/// How far the pixels of `one` lie at most from a pixel that `other` covers, or leaves open, as they do.
double silhouette_distance(const Pictures& one, const Pictures& other) {
    constexpr int reach = 4;
    const int side = int(one.size.width);
    const auto covered = [&](const Pictures& pictures, int x, int y) {
        return x >= 0 && y >= 0 && x < side && y < side && pictures.ids[y * side + x] != 0;
    };
    double furthest = 0;
    for (int i = 0; i < side * side; ++i) {
        const int x = i % side, y = i / side;
        if (covered(one, x, y) == covered(other, x, y)) continue;
        double nearest = reach;
        for (int dy = -reach; dy <= reach; ++dy) {
            for (int dx = -reach; dx <= reach; ++dx) {
                if (covered(other, x + dx, y + dy) == covered(one, x, y))
                    nearest = std::min(nearest, std::hypot(dx, dy));
            }
        }
        furthest = std::max(furthest, nearest);
    }
    return furthest;
}

/// In levels of 255, over the pixels that are opaque in both.
double mean_shading_difference(const Pictures& one, const Pictures& other) {
    double sum = 0, count = 0;
    for (std::size_t i = 0; i < one.display.size(); i += 4) {
        if (one.display[i + 3] < 255 || other.display[i + 3] < 255) continue;
        for (std::size_t channel = i; channel < i + 3; ++channel)
            sum += std::abs(one.display[channel] - other.display[channel]);
        count += 3;
    }
    return sum / count;
}

TEST(LodPictures, TheSculptureKeepsItsSilhouetteAndShadingAtFiveDistances) {
    SKIP_WITHOUT_DATA();
    const Scene scene = load(data_folder() / "scenes/three-graces-draco.glb");
    for (const double pixels_tall : {400, 200, 100, 50, 25}) {
        SCOPED_TRACE(pixels_tall);
        const View view = view_at_size(scene, Projection::perspective, pixels_tall, pixels_tall / 100);
        const Frame full = draw({&view, 1}, cut_out(8, 0)), reduced = draw({&view, 1}, cut_out(8, 1));
        const double shift = std::max(silhouette_distance(reduced.views[0], full.views[0]),
                                      silhouette_distance(full.views[0], reduced.views[0]));
        const double shading = mean_shading_difference(reduced.views[0], full.views[0]);
        std::printf("%3.0f pixels tall: silhouette %.1f, shading %.1f, %.0f triangles\n", pixels_tall, shift, shading,
                    double(reduced.statistics.triangles_rasterized));
        EXPECT_LE(shift, 2);
        EXPECT_LT(shading, 8);
        EXPECT_LT(reduced.statistics.triangles_rasterized, full.statistics.triangles_rasterized / 3);
    }
}

TEST(LodPictures, TheSculptureKeepsItsSilhouetteInLevelsOfLessThanOneCluster) {
    SKIP_WITHOUT_DATA();
    const Scene scene = load(data_folder() / "scenes/three-graces-draco.glb");
    for (const double pixels_tall : {5, 3, 2}) {
        const View view = view_at_size(scene, Projection::perspective, pixels_tall, 0);
        const Frame full = draw({&view, 1}, cut_out(1, 0)), reduced = draw({&view, 1}, cut_out(1, 1));
        EXPECT_LE(silhouette_distance(reduced.views[0], full.views[0]), 2) << pixels_tall;
        EXPECT_LE(silhouette_distance(full.views[0], reduced.views[0]), 2) << pixels_tall;
        EXPECT_LT(reduced.statistics.triangles_rasterized, 128) << pixels_tall;
    }
}

/// The area that a scene covers at one sample a pixel, over the square of its height. It is the mean of views from
/// three sides, each drawn at `shifts` x `shifts` places within a pixel.
double covered_area(const Scene& scene, double pixels_tall, int shifts, double error_pixels) {
    std::vector<View> views;
    for (const double azimuth : {0.0, 1.0, 2.0}) {
        for (int shift = 0; shift < shifts * shifts; ++shift) {
            View view = view_at_size(scene, Projection::orthographic, pixels_tall, azimuth);
            const double step = view.camera.height / view.size.height / shifts;
            const auto [up, right] = std::div(shift, shifts);
            view.camera.position.x += right * step * std::cos(azimuth);
            view.camera.position.y += up * step;
            view.camera.position.z -= right * step * std::sin(azimuth);
            views.push_back(view);
        }
    }
    double pixels = 0;
    for (const Pictures& pictures : draw(views, cut_out(1, error_pixels)).views)
        pixels += double(covered_pixels(pictures));
    return pixels / double(views.size()) / (pixels_tall * pixels_tall);
}

class Specks : public testing::TestWithParam<std::string> {};

TEST_P(Specks, KeepTheirCoveredAreaInTheLastLevels) {
    SKIP_WITHOUT_DATA();
    const Scene scene = load(data_folder() / (GetParam() + ".glb"));
    const double expected = covered_area(scene, 64, 1, 0);
    // The few sparse cards that are left of the bush can hardly cover what it did without leaving its box.
    const double tolerance = GetParam() == "nature/bush" ? 0.2 : 0.15;
    // A larger error at a larger size draws the same level, and measures it with more samples.
    for (const double errors_tall : {4.0, 2.0, 1.0, 0.1}) {
        EXPECT_NEAR(covered_area(scene, 64, 1, 64 / errors_tall) / expected, 1, tolerance)
            << errors_tall << " errors tall";
    }
}

INSTANTIATE_TEST_SUITE_P(LodPictures, Specks,
                         testing::Values("scenes/three-graces-draco", "nature/rock_a", "nature/tree_broadleaf_a",
                                         "nature/tree_broadleaf_b", "nature/tree_pine", "nature/bush", "nature/fern",
                                         "nature/grass_blades", "nature/grass_cards", "nature/flowers"),
                         [](const auto& info) {
                             std::string name = std::filesystem::path(info.param).filename();
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

class Plants : public testing::TestWithParam<std::string> {};

TEST_P(Plants, KeepTheirCoveredAreaDownToEightPixels) {
    SKIP_WITHOUT_DATA();
    const Scene scene = load(data_folder() / "nature" / (GetParam() + ".glb"));
    const double expected = covered_area(scene, 512, 1, 0);
    for (const double pixels_tall : {64, 32, 16, 8}) {
        EXPECT_NEAR(covered_area(scene, pixels_tall, 4, 1) / expected, 1, 0.15) << pixels_tall << " pixels";
    }
}

INSTANTIATE_TEST_SUITE_P(LodPictures, Plants,
                         testing::Values("tree_broadleaf_a", "tree_broadleaf_b", "tree_pine", "bush", "grass_blades",
                                         "grass_cards", "flowers"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace oriel::test
