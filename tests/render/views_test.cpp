// Many views and worlds, repeatability, and changes to a retained scene.
#include <gmock/gmock.h>
#include <oriel/error.h>

#include "render/core/sample_pattern.h"
#include "render/visibility/raster.h"
#include "support/stage.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Views, SixtyFourCamerasOverTwoWorldsShareTheDispatchesOfOneAndEqualTheirSingleRenders) {
    Stage stage;
    const WorldId worlds[] = {WorldId{}, stage.add_world()};
    add_clutter(stage, 1, 40, worlds[0]);
    add_clutter(stage, 2, 70, worlds[1]);
    stage.apply(command::SetWorld{worlds[1], {.intensity = 0.3f, .rotation_radians = 1}});
    stage.apply(command::SetLight{worlds[0], {}, {.intensity = 20}, placed({2, 5, 1})});
    stage.apply(command::SetLight{worlds[1], {}, {.color = {1, 0.5f, 0}, .intensity = 50}, placed({0, 4, 0})});
    Dice dice(3);
    std::vector<ViewProxy> views;
    for (int i = 0; i < 64; ++i) {
        const uvec2 size{dice.whole(20, 70), dice.whole(20, 50)};
        const Lens lens = i % 5 == 0 ? Lens{.orthographic = true, .height = 9, .near = 0, .far = 40} : Lens{};
        views.push_back(
            looking(dice.point(10) * dvec3(1, 0.2, 1) + dvec3(0, 4, 0), dvec3(0), size, worlds[i % 2], lens));
    }
    stage.draw_all(views, every_output);  // prepares both environments
    for (const RasterMode mode : {RasterMode::compute, RasterMode::hybrid}) {
        stage.settings.raster.mode = mode;
        const RenderedFrame together = stage.draw_all(views, every_output);
        for (size_t i = 0; i < views.size(); i += mode == RasterMode::compute ? 1 : 7) {
            EXPECT_TRUE(same_pictures(together.views[i], stage.draw(views[i], every_output))) << "view " << i;
            EXPECT_EQ(together.report.dispatches, stage.report.dispatches);
        }
    }
}

TEST(Views, FullBarriersNoAliasingAndPoisonGiveTheSameBytes) {
    Stage plain;
    Stage paranoid({.paranoid = true});
    for (Stage* stage : {&plain, &paranoid}) add_clutter(*stage, 4, 400);
    for (const RasterMode mode : raster_modes) {
        for (int frame = 0; frame < 3; ++frame) {
            const ViewProxy views[] = {looking({9 - frame * 5, 1.5, 8}, dvec3(0), {333, 207}),
                                       looking({-3, 6, frame * 3}, dvec3(0), {90, 131})};
            for (Stage* stage : {&plain, &paranoid}) {
                stage->settings.raster.mode = mode;
                stage->settings.antialiasing.samples = 1 + frame % 2;
            }
            const RenderedFrame expected = paranoid.draw_all(views, every_output);
            const RenderedFrame found = plain.draw_all(views, every_output);
            EXPECT_TRUE(std::ranges::equal(expected.views, found.views, same_pictures)) << "mode " << int(mode);
        }
    }
}

TEST(Views, AStillDoesNotDependOnWhatWasDrawnBefore) {
    Stage stage;
    add_clutter(stage, 5, 150);
    stage.settings.antialiasing.samples = 3;
    const ViewProxy view = looking({7, 1, 7}, dvec3(0), {120, 80});
    const ViewPictures first = stage.draw(view, every_output);
    stage.draw(looking({-2, 1, 0}, dvec3(0), view.size), {}, false);
    stage.settings.culling.freeze = true;
    EXPECT_TRUE(same_pictures(first, stage.draw(view, every_output)));
}

TEST(Views, LabelsComeFromThePixelCentreHoweverManySamplesColourHas) {
    Stage stage;
    add_clutter(stage, 6, 50);
    const ViewProxy view = looking({7, 2, 7}, dvec3(0), {120, 80});
    const ViewPictures one = stage.draw(view, every_output);
    stage.settings.antialiasing.samples = 4;
    const ViewPictures four = stage.draw(view, every_output);
    EXPECT_TRUE(one.depth == four.depth && one.ids == four.ids && one.normal == four.normal);
    EXPECT_FALSE(one.display == four.display);
}

TEST(SamplePattern, HasOneSampleInEachRowAndColumnAndNoClumps) {
    for (uint count = 1; count <= 300; ++count) {
        const std::vector<dvec2> offsets = sample_pattern(count);
        std::set<int> rows, columns;
        for (const dvec2& offset : offsets) {
            ASSERT_LT(std::max(std::abs(offset.x), std::abs(offset.y)), 0.5);
            columns.insert(int((offset.x + 0.5) * count));
            rows.insert(int((offset.y + 0.5) * count));
            const auto is_close = [&](dvec2 other) { return glm::distance(offset, other) < 0.6 / std::sqrt(count); };
            ASSERT_EQ(std::ranges::count_if(offsets, is_close), 1) << count;
        }
        ASSERT_TRUE(rows.size() == count && columns.size() == count) << count;
    }
}

TEST(RasterMode, AutoIsHybridOnlyOnGpusMadeToDraw) {
    const auto automatic = [](const char* name) { return resolve_raster_mode(RasterMode::automatic, {.name = name}); };
    for (const char* name : {"NVIDIA H100 80GB HBM3", "NVIDIA A100-SXM4-40GB", "llvmpipe", "Unheard of"}) {
        EXPECT_EQ(automatic(name), RasterMode::compute) << name;
    }
    for (const char* name : {"NVIDIA GeForce RTX 4070", "AMD Radeon RX 7800 XT (RADV NAVI32)"}) {
        EXPECT_EQ(automatic(name), RasterMode::hybrid) << name;
    }
    EXPECT_EQ(resolve_raster_mode(RasterMode::hardware, {.name = "NVIDIA H100"}), RasterMode::hardware);
}

TEST(Views, AnEmptyWorldShowsNothing) {
    Stage stage;
    EXPECT_THAT(stage.draw(pixel_view({5, 4}), every_output).depth, testing::ElementsAreArray(std::vector(20, 0.f)));
}

TEST(Views, ImpossibleOnesAreRefused) {
    Stage stage;
    const auto refusal = [&](const ViewProxy& view, const char* words) {
        EXPECT_THAT([&] { stage.draw(view); }, ThrowsMessage<Error>(HasSubstr(words)));
    };
    refusal(pixel_view({0, 4}), "1 to 16384");
    refusal(pixel_view({16385, 4}), "1 to 16384");
    refusal(pixel_view({4, 4}, WorldId{7}), "no world 7");
    refusal(looking(dvec3(NAN), dvec3(0), {4, 4}), "finite pose");
    refusal(looking(dvec3(1), dvec3(0), {4, 4}, {}, {.near = 0}), "near plane");
    EXPECT_THAT([&] { stage.draw_all(std::vector(5, pixel_view({9000, 9000})), {}); },
                ThrowsMessage<Error>(HasSubstr("do not fit")));
}

TEST(RetainedScene, AfterRandomChangesEqualsOneBuiltAfresh) {
    const auto furnish = [](Stage& stage) { return std::pair(stage.add(make_box()), stage.add(MaterialData{})); };
    const ViewProxy view = looking({0, 3, 25}, dvec3(0), {100, 100});
    Stage changed;
    const auto [mesh, material] = furnish(changed);
    Dice dice(7);
    std::vector<InstanceProxy> alive;
    for (int round = 0; round < 6; ++round) {
        std::vector<InstanceProxy> added(dice.whole(1, 150));
        for (InstanceProxy& instance : added) instance = changed.proxy(mesh, material, placed(dice.point(8)));
        changed.apply(command::AddInstances{{}, added});
        alive.insert(alive.end(), added.begin(), added.end());
        std::erase_if(alive, [&](const InstanceProxy& instance) {
            const bool removed = dice.whole(0, 3) == 0;
            if (removed) changed.apply(command::RemoveInstances{{instance.id}});
            return removed;
        });
        for (InstanceProxy& instance : alive) {
            if (dice.whole(0, 3) != 0) continue;
            instance.world_from_object = placed(dice.point(8));
            changed.move(instance.id, instance.world_from_object);
        }
        changed.draw(view);
    }
    Stage fresh;
    furnish(fresh);
    fresh.apply(command::AddInstances{{}, alive});
    EXPECT_TRUE(same_pictures(changed.draw(view), fresh.draw(view)));
    EXPECT_EQ(changed.report.triangles_in_scene, alive.size() * 12);
}

TEST(RetainedScene, WhatIsInUseOrAbsentCannotBeRemoved) {
    Stage stage;
    const WorldId world = stage.add_world();
    const MeshId mesh = stage.add(make_box());
    const MaterialId material = stage.add(MaterialData{});
    const InstanceId instance = stage.place(mesh, material, dmat4(1), world);
    EXPECT_THROW(stage.apply(command::RemoveMesh{mesh}), Error);
    EXPECT_THROW(stage.apply(command::RemoveMaterial{material}), Error);
    EXPECT_THROW(stage.place(mesh, material, dmat4(NAN)), Error);
    stage.apply(command::RemoveWorld{world});
    EXPECT_THROW(stage.apply(command::RemoveInstances{{instance}}), Error);
    stage.apply(command::RemoveMesh{mesh});
    stage.apply(command::RemoveMaterial{material});
    EXPECT_THAT(stage.draw(looking(dvec3(2), dvec3(0), {8, 8})).ids, testing::Each(0));
}

}  // namespace
}  // namespace oriel::test
