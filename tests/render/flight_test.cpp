// Frames that are not waited for, histories of single views, and what changes under them.
#include <gmock/gmock.h>

#include "gpu/heap.h"
#include "gpu/resources.h"
#include "render/core/view_group.h"
#include "render/frame/view_grouping.h"
#include "render/host/host_frame.h"
#include "support/gate.h"
#include "support/stage.h"

namespace oriel::test {
namespace {

std::shared_ptr<StartedFrame> start(Stage& stage, const ViewProxy& view, const ViewExtras& extras = {}) {
    return stage.renderer.start(
        {.views = {&view, 1}, .settings = stage.settings, .still = false, .extras = {&extras, 1}});
}

FrameReport run(Stage& stage, const ViewProxy& view) {
    return stage.renderer.finish(*start(stage, view)).report;
}

/// Of one texel a side, or of many with one level.
MaterialData textured(std::array<std::uint8_t, 4> color, uint side = 1) {
    std::vector<std::uint8_t> texels(side * side * 4);
    for (size_t i = 0; i < texels.size(); ++i) texels[i] = color[i % 4];
    MaterialData material = unlit();
    material.base_color_texture.texture =
        std::make_shared<TextureData>(TextureData{{uvec2(side), PixelFormat::rgba8, {texels}}});
    return material;
}

const ViewProxy facing_origin = looking({0, 0, 1}, dvec3(0), {4, 4});

vec3 middle_color(Stage& stage) {
    const ViewPictures pictures = stage.draw(facing_origin, {Output::linear});
    return {pictures.linear[40], pictures.linear[41], pictures.linear[42]};
}

TEST(Flight, AFrameIsRecordedAndItsMeshRemovedWhileTheDeviceIsHeldBack) {
    Stage stage;
    const MeshId mesh = stage.add(make_box());
    const MaterialId material = stage.add(textured({255, 0, 0, 255}));
    const InstanceId box = stage.place(mesh, material);
    run(stage, facing_origin);

    const Gate gate(shared_device()->handle());
    shared_device()->timeline().submit([](VkCommandBuffer) {}, {.waits = {{gate.handle, 1}}});
    const ViewExtras pick{.picks = {{2, 2}}};
    const auto with_box = start(stage, facing_origin, pick);
    stage.apply(command::RemoveInstances{{box}});
    stage.apply(command::RemoveMesh{mesh});
    stage.apply(command::RemoveMaterial{material});
    stage.place(stage.add(make_sphere(0.25f, 8)), stage.add(textured({0, 255, 0, 255})));
    const auto with_ball = start(stage, facing_origin, pick);
    gate.open();
    const PickedPixel first = stage.renderer.finish(*with_box).views[0].picks.at(0);
    EXPECT_EQ(first.id, 1);
    EXPECT_NEAR(first.position.z, 0.5, 1e-4);
    EXPECT_EQ(stage.renderer.finish(*with_ball).views[0].picks.at(0).id, 2);
}

class Growth : public testing::Test {
protected:
    std::vector<InstanceId> add(uint count) {
        std::vector<InstanceProxy> instances(count);
        for (InstanceProxy& instance : instances) instance = stage.proxy(dot, material, dmat4(1));
        std::vector<InstanceId> ids(count);
        std::ranges::transform(instances, ids.begin(), &InstanceProxy::id);
        stage.apply(command::AddInstances{{}, instances});
        return ids;
    }

    Stage stage{{.first_queue_capacity = 16}};
    const MeshId dot = stage.add({.indices = {0, 1, 2}, .positions = {{0.2f, -0.2f, 0}, {0.5f, -1, 0}, {1, -0.2f, 0}}});
    const MaterialId material = stage.add(MaterialData{});
    const ViewProxy view = pixel_view({1, 1});
};

TEST_F(Growth, TheFirstFrameOfAViewIsDrawnAgainAndALaterOverflowIsCounted) {
    add(100);
    const FrameReport first = run(stage, view);
    EXPECT_TRUE(first.redraws > 0 && first.overflows == 0 && first.triangles_rasterized == 100);
    add(900);
    const FrameReport second = run(stage, view);
    EXPECT_TRUE(second.redraws == 0 && second.overflows == 1);
    const FrameReport third = run(stage, view);
    EXPECT_TRUE(third.overflows == 0 && third.triangles_rasterized == 1000);
}

/// A picture with a dot in each of its first pixels, which goes to an image of the host's.
class HostedGrowth : public Growth {
protected:
    void add_dots(uint count) {
        std::vector<InstanceProxy> instances(count);
        for (InstanceProxy& instance : instances) {
            const uvec2 pixel(dots % side, dots / side);
            instance = stage.proxy(dot, white, placed({pixel.x, -double(pixel.y), 0}));
            ++dots;
        }
        stage.apply(command::AddInstances{{}, instances});
    }

    std::shared_ptr<StartedFrame> start_hosted() {
        const HostFrame host{.targets = {{.color = {image.handle(), image.description().format}}}};
        return stage.renderer.start({.views = {&wide, 1}, .settings = stage.settings, .still = false, .host = &host});
    }

    std::ptrdiff_t dots_shown() {
        gpu::Device& device = *shared_device();
        const gpu::BufferResource texels(device, sizeof(uint) * side * side, gpu::Memory::download);
        const VkBufferImageCopy region = image.copy_region(0, 0);
        device.timeline().wait(device.timeline().submit([&](VkCommandBuffer commands) {
            vkCmdCopyImageToBuffer(commands, image.handle(), VK_IMAGE_LAYOUT_GENERAL, texels.handle(), 1, &region);
        }));
        std::ptrdiff_t count = 0;
        for (uint pixel = 0; pixel < side * side; ++pixel)
            count += texels.mapped()[pixel * sizeof(uint)] > std::byte{128};
        return count;
    }

    static constexpr uint side = 32;
    const ViewProxy wide = pixel_view(uvec2(side));
    const gpu::ImageResource image{*shared_device(), {VK_FORMAT_R8G8B8A8_UNORM, uvec2(side)}};
    const MaterialId white = stage.add(unlit());
    uint dots = 0;
};

TEST_F(HostedGrowth, TheHostKeepsTheLastWholePictureUntilTheQueuesHaveGrown) {
    stage.apply(command::SetWorld{{}, {.intensity = 0}});
    add_dots(100);
    stage.renderer.finish(*start_hosted());
    add_dots(1);
    EXPECT_EQ(stage.renderer.finish(*start_hosted()).report.redraws, 0);
    EXPECT_EQ(dots_shown(), 101);

    add_dots(899);
    const std::shared_ptr<StartedFrame> overflowing = start_hosted();
    EXPECT_EQ(dots_shown(), 101);
    EXPECT_EQ(stage.renderer.finish(*overflowing).report.overflows, 1);
    stage.renderer.finish(*start_hosted());
    EXPECT_EQ(dots_shown(), 1000);
    add_dots(1);
    stage.renderer.finish(*start_hosted());
    EXPECT_EQ(dots_shown(), 1001);
}

// What the overflowing frame left in the caches may be incomplete.
TEST_F(Growth, ACheckedFrameIsDrawnAgainAfterAnOverflowThatNobodyHasNoticed) {
    add(10);
    run(stage, view);
    const std::vector<InstanceId> crowd = add(900);
    const std::shared_ptr<StartedFrame> overflowing = start(stage, view);
    stage.apply(command::RemoveInstances{crowd});
    stage.draw(view, {Output::display}, false);
    EXPECT_EQ(stage.report.redraws, 1);
    EXPECT_EQ(stage.renderer.finish(*overflowing).report.overflows, 1);
}

TEST_F(Growth, QueuesKeepAheadOfASceneThatGrowsSteadily) {
    uint count = 100;
    add(count);
    run(stage, view);
    while (count < 1000) {
        add(count / 8);
        count += count / 8;
        const FrameReport report = run(stage, view);
        EXPECT_TRUE(report.overflows == 0 && report.redraws == 0 && report.triangles_rasterized == count) << count;
    }
}

TEST_F(Growth, WhatComesOutFromBehindAWallAllAtOnceFitsTheLatePhase) {
    add(1000);
    run(stage, view);
    const InstanceId wall = stage.place(dot, material, placed({-30, 30, 0.5}, dvec3(60)));
    for (int frame = 0; frame < 3; ++frame) run(stage, view);
    ASSERT_EQ(run(stage, view).triangles_rasterized, 1);
    stage.apply(command::RemoveInstances{{wall}});
    const FrameReport report = run(stage, view);
    EXPECT_EQ(report.overflows + report.redraws, 0);
    EXPECT_EQ(report.triangles_rasterized, 1000);
}

TEST(Histories, SurviveTheComingGoingAndResizingOfOtherViews) {
    Stage stage;
    stage.settings.lod.error_pixels = 0;
    const MaterialId material = stage.add(MaterialData{});
    stage.place(stage.add(make_box()), material, placed({0, 0, 2}, {10, 10, 0.1}));
    stage.place(stage.add(make_sphere(1, 64)), material);
    const ViewProxy walled = looking({0, 0, 6}, dvec3(0), {64, 64});
    const auto away = [](uvec2 size) { return looking({0, 0, 6}, {0, 0, 9}, size); };
    const auto triangles = [&](const std::vector<ViewProxy>& views, const std::vector<ViewExtras>& extras) {
        return stage.renderer.render({.views = views, .settings = stage.settings, .still = false, .extras = extras})
            .report.triangles_rasterized;
    };
    EXPECT_GT(triangles({walled}, {{.id = 7}}), 1000);
    EXPECT_EQ(triangles({away({30, 20}), walled}, {{.id = 8}, {.id = 7}}), 12);
    EXPECT_EQ(triangles({away({51, 77}), walled, away({9, 9})}, {{.id = 8}, {.id = 7}, {}}), 12);
    EXPECT_EQ(triangles({walled}, {{.id = 7}}), 12);
    EXPECT_GT(triangles({walled}, {{.id = 9}}), 1000);
}

TEST(Groups, SmallViewsDoNotPayForALargeOneAndCapturesComeFirst) {
    const std::vector views{pixel_view({1920, 1080}), pixel_view({128, 128}), pixel_view({1920, 1080}),
                            pixel_view({100, 128}),   pixel_view({128, 128}), pixel_view({128, 128})};
    const std::vector<ViewExtras> extras{{}, {}, {}, {}, {.style = 1}, {.capture = std::make_shared<TextureData>()}};
    const std::vector<ViewStyle> styles(2);
    std::vector<std::vector<uint>> members;
    for (const ViewGroup& group : group_views({.views = views, .extras = extras, .styles = styles})) {
        members.push_back(group.members);
    }
    EXPECT_EQ(members, (std::vector<std::vector<uint>>{{5}, {0, 2}, {1, 3}, {4}}));
}

TEST(LiveMaterials, AnUpdateShowsAndAGradualOneIsWholeWhenFirstUsed) {
    Stage stage;
    const MaterialId id{0};
    stage.apply(command::AddMaterial{id, std::make_shared<MaterialData>(textured({255, 0, 0, 255}, 2048)), true});
    stage.renderer.render({.still = false});
    EXPECT_EQ(stage.renderer.uploads().done, 0);
    stage.place(stage.add(make_box()), id);
    EXPECT_LT(glm::distance(middle_color(stage), vec3(1, 0, 0)), 1e-3);
    EXPECT_EQ(stage.renderer.uploads().done, stage.renderer.uploads().asked);
    stage.apply(command::UpdateMaterial{id, std::make_shared<MaterialData>(textured({0, 0, 255, 255}))});
    EXPECT_LT(glm::distance(middle_color(stage), vec3(0, 0, 1)), 1e-3);
}

TEST(LiveMaterials, TexturesKeepTheirPlacesWhenTheHeapGrows) {
    Stage stage;
    stage.place(stage.add(make_box()), stage.add(textured({0, 255, 0, 255})));
    run(stage, facing_origin);
    const auto in_flight = start(stage, facing_origin);
    gpu::Device& device = *shared_device();
    const gpu::Heap::Counts before = device.heap().capacities();
    std::vector<gpu::SharedImage> images;
    while (device.heap().capacities() == before) {
        images.push_back(
            std::make_shared<gpu::ImageResource>(device, gpu::ImageDescription{VK_FORMAT_R8_UNORM, {128, 1}, 8}));
    }
    stage.renderer.finish(*in_flight);
    EXPECT_LT(glm::distance(middle_color(stage), vec3(0, 1, 0)), 1e-3);
}

TEST(LiveLights, AreSummedInAnOrderThatIgnoresTheirIdsAndTheirHistory) {
    Dice dice(1);
    std::vector<command::SetLight> lights(40);
    for (auto& set : lights) {
        set = {.light = {.intensity = float(dice.between(0.1, 30))}, .world_from_light = placed(dice.point(2) + 3.0)};
    }
    const auto picture = [&](uint first_id) {
        Stage stage;
        stage.place(stage.add(make_sphere(0.4f, 16)), stage.add(MaterialData{.metallic = 0}));
        for (command::SetLight set : lights) {
            set.id = LightId(first_id++ * 7 % 41);
            stage.apply(set);
        }
        return stage.draw(looking(dvec3(0.7), dvec3(0), {32, 32}), {Output::linear}).linear;
    };
    const std::vector<float> forward = picture(0);
    std::ranges::reverse(lights);
    EXPECT_TRUE(forward == picture(5));
}

}  // namespace
}  // namespace oriel::test
