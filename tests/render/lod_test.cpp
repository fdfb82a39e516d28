// The cut that the GPU takes through a mesh's levels of detail.
#include <numeric>

#include "asset/cook/cluster/build.h"
#include "support/cluster_cut.h"
#include "support/stage.h"

namespace oriel::test {
namespace {

/// Closed, and too rough for any level to be exact.
const MeshData& boulder() {
    static const MeshData mesh = [] {
        MeshData lumpy = make_sphere(1, 96);
        for (vec3& p : lumpy.positions) p *= 1 + 0.06f * std::sin(9 * p.x) * std::sin(7 * p.y) * std::sin(8 * p.z + 1);
        return lumpy;
    }();
    return mesh;
}

TEST(LodCut, EqualsTheCpusForEachLensScaleAndThreshold) {
    const ClusterMesh mesh = build_clusters(boulder());
    Stage stage;
    stage.settings.culling = {.bounds = false, .occlusion = false};
    const InstanceId instance = stage.place(stage.add(boulder(), Detail::all_levels), stage.add(MaterialData{}));
    Dice dice(1);
    std::set<std::uint64_t> counts;
    for (int trial = 0; trial < 40; ++trial) {
        const double scale = std::exp2(dice.between(-6, 6));
        const double distance = scale * std::exp2(dice.between(-1, 7));
        const float threshold = trial == 0 ? 0 : float(dice.between(0.3, 3));
        const Lens lens = trial % 3 == 2 ? Lens{.orthographic = true, .height = distance, .far = 1e5} : Lens{};
        const ViewProxy view = looking({0, 0, distance}, dvec3(0), {64, 100}, {}, lens);
        const dvec3 aside = dice.point(distance) * dvec3(1, 1, 0);
        const dmat4 transform = placed(aside, dvec3(0.5, -1, 0.8) * scale, trial);
        stage.move(instance, transform);
        stage.settings.lod.error_pixels = threshold;
        stage.settings.raster.mode = raster_modes[trial % 4 % 3];
        stage.draw(view);

        const auto too_large = [&](vec4 sphere, float error) {
            const double gap = distance - (transform * dvec4(dvec3(sphere), 1)).z - sphere.w * scale;
            const double visible_height = lens.orthographic
                                              ? lens.height
                                              : 2 * std::tan(lens.vertical_fov_radians / 2) * std::max(gap, lens.near);
            return error >= never_simplified || error * scale / visible_height * view.size.y > threshold;
        };
        EXPECT_EQ(stage.report.triangles_rasterized, decode(mesh, cut(mesh, too_large)).indices.size() / 3) << trial;
        counts.insert(stage.report.triangles_rasterized);
    }
    EXPECT_GT(counts.size(), 8);
    EXPECT_EQ(*counts.rbegin(), sorted_triangles(boulder()).size());
}

TEST(LodCut, LeavesNoCrackInAClosedMeshInAnyMode) {
    Stage stage;
    stage.place(stage.add(boulder(), Detail::all_levels), stage.add(two_sided()));
    Dice dice(2);
    for (int trial = 0; trial < 24; ++trial) {
        stage.settings.lod.error_pixels = float(std::exp2(trial / 4.0));
        stage.settings.raster.mode = raster_modes[trial % 3];
        const ViewProxy inside = looking(dice.point(0.3), dice.point(9), {200, 200}, {}, {.vertical_fov_radians = 2.2});
        EXPECT_EQ(std::ranges::count(stage.draw(inside).ids, 0), 0) << trial;
    }
}

TEST(LodCut, TheLevelViewTurnsFromBlueTowardRedWithDistance) {
    Stage stage;
    stage.place(stage.add(boulder(), Detail::all_levels), stage.add(MaterialData{}));
    stage.settings.debug.view = DebugView::lod_level;
    const auto warmth = [&](float error_pixels) {
        stage.settings.lod.error_pixels = error_pixels;
        const std::vector<float> color = stage.draw(looking({0, 0, 9}, dvec3(0), {1, 1}), {Output::linear}).linear;
        return color[0] - color[2];
    };
    EXPECT_LT(warmth(0), -0.5);
    EXPECT_GT(warmth(1), 0.5);
}

/// Rows of boulders that reach from the eye to the horizon.
void add_field(Stage& stage, uint side, WorldId world = {}) {
    const MeshId mesh = stage.add(boulder(), Detail::all_levels);
    const MaterialId materials[] = {stage.add(MaterialData{}), stage.add(MaterialData{.alpha_masked = true})};
    std::vector<InstanceProxy> instances;
    for (uint i = 0; i < side * side; ++i) {
        const uvec2 place(i % side, i / side);
        instances.push_back(
            stage.proxy(mesh, materials[i % 7 / 6], placed({place.x * 3, 0, place.y * 3}, dvec3(1), i)));
    }
    stage.apply(command::AddInstances{world, instances});
}

TEST(LodCut, TheShortcutsForCrowdsAndOcclusionChangeNothing) {
    const ViewProxy view = looking({-2, 3, -2}, {50, 0, 50}, {160, 90});
    Stage stage;
    add_field(stage, 60);
    stage.settings.culling.occlusion = false;
    const auto took_shortcuts = [&] {
        return std::ranges::count(stage.report.passes, "early.tiny.clusters", &PassTiming::name) == 1;
    };
    const ViewPictures expected = stage.draw(view);
    const std::uint64_t triangles = stage.report.triangles_rasterized;
    ASSERT_FALSE(took_shortcuts());

    add_field(stage, 60, stage.add_world());
    stage.settings.culling.occlusion = true;
    for (const RasterMode mode : {RasterMode::compute, RasterMode::hybrid}) {
        stage.settings.raster.mode = mode;
        stage.draw(looking({0, 1.5, -9}, {0, 0, 50}, view.size));
        for (int frame = 0; frame < 2; ++frame) EXPECT_TRUE(same_pictures(stage.draw(view), expected));
        EXPECT_TRUE(took_shortcuts());
        EXPECT_LT(stage.report.triangles_rasterized, triangles);
    }
    stage.settings.raster.mode = RasterMode::hardware;
    const std::vector<uint> ids = stage.draw(view).ids;
    EXPECT_LT(std::inner_product(ids.begin(), ids.end(), expected.ids.begin(), 0, std::plus(), std::not_equal_to()),
              50);
}

}  // namespace
}  // namespace oriel::test
