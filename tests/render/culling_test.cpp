// Culling saves work and never changes the picture.
#include <oriel/error.h>

#include "support/stage.h"

namespace oriel::test {
namespace {

ViewPictures draw_unculled(Stage& stage, const ViewProxy& view, OutputSet outputs = {Output::depth, Output::ids}) {
    const CullingSettings before = std::exchange(stage.settings.culling, {.bounds = false, .occlusion = false});
    ViewPictures pictures = stage.draw(view, outputs);
    stage.settings.culling = before;
    return pictures;
}

TEST(Culling, NeverChangesThePictureAsTheCameraJumpsAbout) {
    Stage stage;
    add_clutter(stage, 1, 300);
    Dice dice(2);
    for (const RasterMode mode : raster_modes) {
        stage.settings.raster.mode = mode;
        std::uint64_t culled = 0, unculled = 0;
        for (int frame = 0; frame < 8; ++frame) {
            const dvec3 eye = dice.point(9) * dvec3(1, 0.1, 1) + dvec3(0, 1.2, 0);
            const Lens lens = frame % 4 == 3 ? Lens{.orthographic = true, .height = 5, .near = 0, .far = 30} : Lens{};
            const ViewProxy view = looking(eye, dice.point(1), {157, 91}, {}, lens);
            const ViewPictures pictures = stage.draw(view);
            culled += stage.report.triangles_rasterized;
            EXPECT_TRUE(same_pictures(pictures, draw_unculled(stage, view))) << frame << ", mode " << int(mode);
            unculled += stage.report.triangles_rasterized;
        }
        EXPECT_LT(culled, unculled / 2);
    }
}

TEST(Culling, NeverChangesThePictureAtOddSizes) {
    Stage stage;
    add_clutter(stage, 3, 200);
    for (const uvec2 size : {uvec2(1, 1), uvec2(17, 1031), uvec2(1031, 17), uvec2(3, 2), uvec2(65, 129)}) {
        const ViewProxy view = looking({8, 1, 8}, {0, 0.5, 0}, size);
        const ViewPictures expected = draw_unculled(stage, view, every_output);
        EXPECT_LT(std::ranges::count(expected.ids, 0), expected.ids.size());
        for (int frame = 0; frame < 2; ++frame) {
            EXPECT_TRUE(same_pictures(stage.draw(view, every_output), expected)) << size.x << "x" << size.y;
        }
    }
}

TEST(Culling, AndShadingHoldAt8192Squared) {
    constexpr uint side = 8192;
    Stage stage;
    const MeshId box = stage.add(make_box());
    stage.place(box, stage.add(unlit({0, 1, 0, 1})), placed({side / 2, side / -2.0, 0}, {side - 2, side - 2, 1}));
    stage.place(box, stage.add(unlit()), placed({6000, -6000, -3}, {300, 300, 1}));
    const ViewPictures unculled = draw_unculled(stage, pixel_view(uvec2(side)), {Output::ids});
    stage.draw(pixel_view(uvec2(side)), {Output::depth});
    stage.settings.debug.view = DebugView::base_color;
    const ViewPictures culled = stage.draw(pixel_view(uvec2(side)), {Output::display, Output::ids});
    EXPECT_EQ(stage.report.triangles_rasterized, 12);
    EXPECT_TRUE(culled.ids == unculled.ids);
    size_t wrong = 0;
    for (size_t index = 0; index < culled.ids.size(); ++index) {
        const bool inside = (index % side + 1) % side > 1 && (index / side + 1) % side > 1;
        wrong += culled.ids[index] != uint(inside) || culled.display[index * 4 + 1] != (inside ? 255 : 0);
    }
    EXPECT_EQ(wrong, 0);
}

/// A wall in front of a field of spheres.
class Occlusion : public testing::Test {
protected:
    Occlusion() {
        const MaterialId material = stage.add(MaterialData{});
        wall = stage.place(stage.add(make_box({30, 30, 0.1f})), material, placed({0, 0, 5}));
        const MeshId sphere = stage.add(make_sphere(0.4f, 32));
        Dice dice(1);
        std::vector<InstanceProxy> instances(200);
        for (InstanceProxy& instance : instances) instance = stage.proxy(sphere, material, placed(dice.point(3)));
        stage.apply(command::AddInstances{{}, instances});
    }

    ViewPictures next_frame(const ViewProxy& from) { return stage.draw(from, {Output::depth, Output::ids}, false); }

    Stage stage;
    InstanceId wall{};
    const ViewProxy view = looking({0, 0, 10}, {0, 0, 0}, {150, 101});
};

TEST_F(Occlusion, WhatAWallHidAppearsInTheVeryFrameThatItMovesAway) {
    next_frame(view);
    EXPECT_GT(stage.report.triangles_rasterized, 100'000);
    next_frame(view);
    EXPECT_EQ(stage.report.triangles_rasterized, 12);

    stage.move(wall, placed({15.3, 0, 5}));
    const ViewPictures pictures = next_frame(view);
    EXPECT_GT(std::set(pictures.ids.begin(), pictures.ids.end()).size(), 30);
    EXPECT_TRUE(same_pictures(pictures, draw_unculled(stage, view)));
}

TEST_F(Occlusion, ViewsThatTakeTurnsEachKeepTheirPyramid) {
    const ViewProxy other = looking(view.eye, dvec3(0), {64, 64});
    for (int frame = 0; frame < 3; ++frame) next_frame(frame % 2 == 0 ? view : other);
    EXPECT_EQ(stage.report.triangles_rasterized, 12);
}

TEST_F(Occlusion, AStillOfOverdrawIsTheSameEachTime) {
    stage.settings.debug.view = DebugView::overdraw;
    const ViewPictures first = stage.draw(view, every_output);
    EXPECT_TRUE(same_pictures(first, stage.draw(view, every_output)));
}

TEST_F(Occlusion, FrozenCullingShowsFromElsewhereWhatTheCameraSaw) {
    const ViewProxy behind = looking({0, 0, -10}, {0, 0, 0}, view.size);
    next_frame(view);
    stage.settings.culling.freeze = true;
    for (int frame = 0; frame < 2; ++frame) EXPECT_EQ(std::ranges::max(next_frame(behind).ids), 1);
    stage.settings.culling.freeze = false;
    EXPECT_GT(std::ranges::max(next_frame(behind).ids), 1);
}

TEST(Culling, FrustumConeAndSizeEachRemoveWork) {
    Stage stage;
    stage.settings.culling.occlusion = false;
    const InstanceId sphere = stage.place(stage.add(make_sphere(1, 128)), stage.add(MaterialData{}));
    const auto triangles = [&](const dmat4& transform) {
        stage.move(sphere, transform);
        stage.draw(looking({0, 0, 5}, {0, 0, 0}, {512, 512}));
        return double(stage.report.triangles_rasterized) / double(stage.report.triangles_in_scene);
    };
    for (const dvec3 scale : {dvec3(1), dvec3(-1.5, 0.6, 1)}) {
        EXPECT_GT(triangles(placed(dvec3(0), scale)), 0.35);
        EXPECT_LT(triangles(placed(dvec3(0), scale)), 0.65);
    }
    EXPECT_EQ(triangles(placed({5, 0, 0})), 0);
    EXPECT_EQ(triangles(placed({0, 0, 7})), 0);
    EXPECT_EQ(triangles(placed(dvec3(0), dvec3(0.002))), 0);  // between four samples
    EXPECT_EQ(triangles(placed(dvec3(0), dvec3(0))), 0);
}

TEST(Culling, AFlattenedInstanceIsNeverTakenForAMirroredOne) {
    Stage stage;
    const InstanceId plane = stage.place(stage.add(make_plane()), stage.add(MaterialData{}));
    Dice dice(5);
    for (int trial = 0; trial < 30; ++trial) {
        const dmat4 turn = placed(dvec3(0), dvec3(1), dice.between(0, 1), dice.point(1));
        const dmat4 tilt = placed(dvec3(0), dvec3(1), dice.between(0, 0.5), dice.point(1));
        stage.move(plane, turn * placed(dvec3(0), {1, 0, 1}) * tilt);
        EXPECT_EQ(stage.draw(looking({0, 5, 0.1}, dvec3(0), {1, 1})).ids[0], 1) << trial;
    }
}

TEST(Queues, ShrinkBackWhenLongIdleOrAfterAFrameOverTheLimit) {
    Stage stage;
    stage.settings.culling = {.bounds = false, .occlusion = false};
    const MeshId dot = stage.add({.indices = {0, 1, 2}, .positions = {{0, 0, 0}, {0, -0.1f, 0}, {0.1f, 0, 0}}});
    const MaterialId material = stage.add(MaterialData{});
    std::vector<InstanceProxy> instances(5000);
    for (InstanceProxy& instance : instances) instance = stage.proxy(dot, material, dmat4(1));
    stage.apply(command::AddInstances{{}, instances});
    const auto redraws = [&](size_t views) {
        return stage.draw_all(std::vector(views, pixel_view({1, 1})), {Output::depth}).report.redraws;
    };
    EXPECT_GT(redraws(40), 0);
    EXPECT_EQ(redraws(40), 0);
    for (int frame = 0; frame < 20; ++frame) redraws(1);
    EXPECT_GT(redraws(40), 0);
    EXPECT_GT(redraws(200), 0);
    for (int frame = 0; frame < 18; ++frame) EXPECT_EQ(redraws(30), 0);  // a little more than a queue starts with
    EXPECT_THROW(redraws(6800), Error);                                  // 34 million clusters
    EXPECT_EQ(redraws(1), 0);
}

TEST(Queues, ForcedOverflowsLoseNothing) {
    const ViewProxy views[] = {looking({8, 1, 8}, {0, 0.5, 0}, {200, 120}), looking({-8, 2, 3}, {0, 0, 0}, {200, 120})};
    for (const RasterMode mode : raster_modes) {
        Stage roomy;
        Stage cramped({.paranoid = true, .first_queue_capacity = 1});
        for (Stage* stage : {&roomy, &cramped}) {
            add_clutter(*stage, 4, 600);
            stage->settings.raster.mode = mode;
        }
        uint redraws = 0;
        for (const ViewProxy& view : views) {
            EXPECT_TRUE(same_pictures(cramped.draw(view), roomy.draw(view))) << "mode " << int(mode);
            redraws += cramped.report.redraws;
            EXPECT_EQ(roomy.report.redraws, 0);
        }
        EXPECT_GT(redraws, 0);
    }
}

TEST(Queues, MoreClustersThanOneRowOfWorkgroupsAreAllDrawn) {
    constexpr uvec2 size(400, 350);
    Stage stage;
    const MeshId dot = stage.add({.indices = {0, 1, 2}, .positions = {{0.2f, -0.2f, 0}, {0.5f, -1, 0}, {1, -0.2f, 0}}});
    const MaterialId material = stage.add(MaterialData{});
    std::vector<InstanceProxy> instances;
    std::vector<uint> expected;
    for (uint y = 0; y < size.y; ++y) {
        for (uint x = 0; x < size.x; ++x) {
            expected.push_back(
                instances.emplace_back(stage.proxy(dot, material, placed({x, -double(y), 0}))).object_id);
        }
    }
    stage.apply(command::AddInstances{{}, instances});
    EXPECT_TRUE(stage.draw(pixel_view(size)).ids == expected);
}

}  // namespace
}  // namespace oriel::test
