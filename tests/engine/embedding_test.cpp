// The host's device, images, semaphores and passes.
#include <gmock/gmock.h>
#include <oriel/vulkan.h>

#include "engine/host.h"
#include "support/engine.h"
#include "support/gate.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const Camera host_camera{.position = {0, 0, 3}, .near_plane = 0.5};

Scene embedded_toys() {
    Scene scene;
    scene.create()
        .set_mesh(Mesh::box(), Material::create({.base_color = {0.9f, 0.3f, 0.1f}}))
        .set_position({0.4, 0.2, 0});
    return scene;
}

class Embedding : public testing::Test {
protected:
    void TearDown() override {
        for (const std::string& name : passes) engine.remove_pass(name);
        engine.fence().wait();
        expect_no_validation_messages();
    }

    void add(const CustomPass& pass) {
        engine.add_pass(pass);
        passes.push_back(pass.name);
    }

    Engine& engine = shared_engine();
    const VulkanDevice vulkan = engine.vulkan();
    const View view{embedded_toys(), host_camera, target_size};
    std::vector<std::string> passes;
};

TEST_F(Embedding, ColourReachesImagesOfEachFormatAtTheirLayersAndOffsets) {
    Host host(vulkan);
    const View other{view.scene, {.position = {1, 0, 4}}, target_size};
    for (const VkFormat format :
         {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_B8G8R8A8_SRGB}) {
        std::vector<VulkanTarget> targets(3, {.color = host.image(format)});
        targets[1].color.offset.x = target_size.width;
        targets[2].color.layer = 1;
        const Frame frame =
            engine.submit_to({targets}, std::vector{view, other, other, view}, {}, {Output::display}).get();
        for (std::size_t i = 0; i < targets.size(); ++i) {
            auto bytes = host.read<std::uint8_t>(targets[i].color, VK_IMAGE_ASPECT_COLOR_BIT);
            const bool blue_first = format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_B8G8R8A8_SRGB;
            for (std::size_t at = 0; blue_first && at < bytes.size(); at += 4) std::swap(bytes[at], bytes[at + 2]);
            EXPECT_TRUE(bytes == frame.views[i].display) << format << " " << i;
        }
    }
}

TEST_F(Embedding, DepthIsWhatTheCamerasMatrixGives) {
    Host host(vulkan);
    const VulkanImage image = host.image(VK_FORMAT_D32_SFLOAT);
    for (const auto& [projection, far, expected] :
         {std::tuple{Projection::perspective, std::optional<double>(), 0.5 / 2.5},
          {Projection::perspective, 10.0, 0.5 * (10 - 2.5) / (2.5 * (10 - 0.5))},
          {Projection::orthographic, 100.0, (100 - 2.5) / (100 - 0.5)}}) {
        View seen = view;
        seen.camera.projection = projection;
        seen.camera.far_plane = far;
        engine.submit_to({.targets = {{.depth = image}}}, seen).wait();
        const auto depth = host.read<float>(image, VK_IMAGE_ASPECT_DEPTH_BIT);
        const Matrix clip = clip_from_view(seen.camera, target_size);
        EXPECT_NEAR(depth[12 * target_size.width + 20], expected, 1e-5);
        EXPECT_NEAR((clip[14] - 2.5 * clip[10]) / (clip[15] - 2.5 * clip[11]), expected, 1e-12);
        EXPECT_EQ(depth[0], 0);
    }
    EXPECT_THAT([&] { engine.submit_to({.targets = {{.depth = image}}}, {view.scene, {}, target_size}); },
                ThrowsMessage<Error>(HasSubstr("set the camera's near plane")));
    EXPECT_THAT([&] { engine.submit_to({.targets = {{.color = image}}}, view); },
                ThrowsMessage<Error>(HasSubstr("must be R8G8B8A8")));
}

TEST_F(Embedding, AFrameWaitsForTheHostsSemaphoreAndSignalsBothKinds) {
    Host host(vulkan);
    const VulkanImage image = host.image(VK_FORMAT_R8G8B8A8_UNORM);
    const std::vector<std::uint8_t> expected = engine.render_frame(view, {}, {Output::display}).views[0].display;
    const Gate before(vulkan.device);
    const Gate after(vulkan.device);
    VkSemaphore binary = VK_NULL_HANDLE;
    const VkSemaphoreCreateInfo create{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    ASSERT_EQ(vkCreateSemaphore(vulkan.device, &create, nullptr, &binary), VK_SUCCESS);
    VkQueue queued = VK_NULL_HANDLE;
    const PendingFrame frame = engine.submit_to({.targets = {{image}},
                                                 .waits = {{before.handle, 3}},
                                                 .signals = {{after.handle, 7}, {binary}},
                                                 .on_queued = [&](VkQueue queue) { queued = queue; }},
                                                view);
    frame.wait_until_queued();
    EXPECT_EQ(queued, vulkan.queue);

    // The device is stuck, and neither thread is.
    View picking = view;
    picking.picks = {{20, 12}};
    const PendingFrame next = engine.submit_to({}, picking);
    next.wait_until_queued();
    EXPECT_FALSE(frame.is_ready() || next.is_ready() || after.value() != 0);
    before.open(3);
    EXPECT_TRUE(host.read<std::uint8_t>(image, VK_IMAGE_ASPECT_COLOR_BIT, {.waits = {{binary}}}) == expected);
    EXPECT_TRUE(next.get().picks.at(0).entity);
    EXPECT_EQ(after.value(), 7);
    vkDestroySemaphore(vulkan.device, binary, nullptr);
}

TEST_F(Embedding, AnAdoptedDeviceDrawsTheSamePictureAndOutlivesItsEngine) {
    EXPECT_THAT(describe_device(vulkan.physical_device).missing, testing::IsEmpty());
    VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
    VkPhysicalDeviceFeatures core{.imageCubeArray = VK_TRUE};
    enable_needed_features(core, v12, v13);
    EXPECT_TRUE(core.imageCubeArray && v12.pNext == &v13);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = vulkan.queue_family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo create{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .pNext = &v12,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue,
                                    .pEnabledFeatures = &core};
    VulkanDevice own{.instance = vulkan.instance, .physical_device = vulkan.physical_device, .queue_family = 99};
    EXPECT_THAT([&] { Engine{own}; }, ThrowsMessage<Error>(HasSubstr("one is null")));
    ASSERT_EQ(vkCreateDevice(own.physical_device, &create, nullptr, &own.device), VK_SUCCESS);
    vkGetDeviceQueue(own.device, vulkan.queue_family, 0, &own.queue);
    EXPECT_THAT([&] { Engine{own}; }, ThrowsMessage<Error>(HasSubstr("queue family 99")));
    own.queue_family = vulkan.queue_family;
    EXPECT_TRUE(same_pictures(Engine(own).render_still(view, one_sample(), all_outputs).views[0], draw(view)));
    EXPECT_EQ(vkDeviceWaitIdle(own.device), VK_SUCCESS);
    vkDestroyDevice(own.device, nullptr);
}

TEST_F(Embedding, UnderTaaTheHostGetsTheResolvedColourAndTheDepthAtPixelCentres) {
    Host host(vulkan);
    const VulkanTarget target{.color = host.image(VK_FORMAT_R8G8B8A8_UNORM), .depth = host.image(VK_FORMAT_D32_SFLOAT)};
    View tilted = view;
    tilted.camera.look_at({2, 1, 3}, {0, 0, 0});
    engine.submit_to({.targets = {target}}, tilted).wait();
    const std::vector<float> centred = host.read<float>(target.depth, VK_IMAGE_ASPECT_DEPTH_BIT);
    const Settings taa = Settings().set("antialiasing.mode", "taa");
    engine.render_frame(tilted, taa);
    const Frame frame = engine.submit_to({.targets = {target}}, tilted, taa, {Output::display}).get();
    EXPECT_EQ(host.read<std::uint8_t>(target.color, VK_IMAGE_ASPECT_COLOR_BIT), frame.views[0].display);
    EXPECT_EQ(host.read<float>(target.depth, VK_IMAGE_ASPECT_DEPTH_BIT), centred);
}

/// See probe_pass.comp.
CustomPass probe(const std::string& name, PassPoint point, std::uint32_t mode) {
    struct Parameters {
        std::uint32_t mode;
        float gain;
    };
    const std::vector<std::uint32_t> spirv{
#include "probe_pass.inc"
    };
    const bool early = point == PassPoint::before_geometry;
    return {.name = name,
            .point = point,
            .spirv = spirv,
            .parameters =
                [=](const Settings& settings) { return Parameters{mode, std::stof(settings.get("exposure.scale"))}; },
            .writes_color = !early,
            .reads_depth = !early,
            .buffers = {{"count", 4, early}}};
}

TEST_F(Embedding, PassesBeforeGeometryAndInHdrGetTheirViewsDepthSettingsAndBuffers) {
    const Pictures plain = engine.render_frame(view, {}, all_outputs).views[0];
    add(probe("show", PassPoint::hdr, 1));
    add(probe("count", PassPoint::before_geometry, 0));
    View brighter = view;
    brighter.settings = Settings().set("exposure.scale", 4);
    const Frame frame = engine.submit(std::vector{view, brighter}, {}, {Output::linear}).get();
    const std::size_t on_box = (8 * target_size.width + 20) * 4;
    for (const std::size_t index : {0, 1}) {
        const float* color = &frame.views[index].linear[on_box];
        EXPECT_NEAR(color[0], plain.linear[on_box] * (index == 0 ? 1 : 4), 1e-4);
        EXPECT_NEAR(color[1] - 10, 2.5 * std::tan(std::numbers::pi / 8) * (12 - 8.5) / 12, 1e-4);
        EXPECT_EQ(color[2], target_size.width * target_size.height * (index + 1));
    }
    EXPECT_THAT(frame.statistics.passes, testing::Contains(testing::Field(&PassTime::name, "show")));
    EXPECT_EQ(engine.render_still(view, {}, {Output::depth}).views[0].depth, plain.depth);
}

TEST_F(Embedding, AnLdrPassReadsOtherPixelsOfTheFinishedStill) {
    const Settings settings = Settings().set("antialiasing.samples", 2);
    const Pictures plain = draw(view, settings);
    add(probe("flip", PassPoint::ldr, 2));
    const Pictures flipped = draw(view, settings);
    EXPECT_EQ(flipped.linear, plain.linear);
    for (std::size_t i = 0; i < target_size.width * target_size.height; ++i) {
        const std::size_t opposite = i - i % target_size.width + target_size.width - 1 - i % target_size.width;
        ASSERT_EQ(flipped.display[i * 4], 255 - plain.display[opposite * 4]);
    }
}

TEST_F(Embedding, RecordedPassesNeedNoBarriers) {
    const auto fill = [](const PassContext& context) {
        vkCmdFillBuffer(context.commands, context.buffers[0].buffer, context.buffers[0].offset, 64, 0x01010101);
    };
    const auto stamp = [](const PassContext& context) {
        const PassView& second = context.views.at(1);
        const VkBufferCopy row{context.buffers[0].offset,
                               context.target.offset + (second.first_pixel + second.row_pitch) * 4, 64};
        vkCmdCopyBuffer(context.commands, context.buffers[0].buffer, context.target.buffer, 1, &row);
    };
    const std::vector views{view, view};
    std::vector<std::uint8_t> expected = engine.render_frame(views, {}, {Output::display}).views[0].display;
    add({.name = "fill", .point = PassPoint::ldr, .buffers = {{"ink", 64, true}}, .record = fill});
    add({.name = "stamp", .point = PassPoint::ldr, .writes_color = true, .buffers = {{"ink", 64}}, .record = stamp});
    const Frame frame = engine.submit(views, {}, {Output::display}).get();
    EXPECT_TRUE(frame.views[0].display == expected);
    std::fill_n(expected.begin() + target_size.width * 4, 64, 1);
    EXPECT_TRUE(frame.views[1].display == expected);
}

TEST_F(Embedding, APassThatThrowsFailsItsFrameWhichStillSignalsAndLosesNoChange) {
    engine.add_pass({.name = "bad", .record = [](const PassContext&) { throw std::logic_error("mine"); }});
    const Gate after(vulkan.device);
    const PendingFrame frame = engine.submit_to({.signals = {{after.handle, 1}}}, view);
    engine.remove_pass("bad");
    for (int attempt = 0; attempt < 2; ++attempt) EXPECT_THROW(frame.wait(), std::logic_error);
    EXPECT_EQ(after.value(), 1);
    EXPECT_TRUE(same_pictures(draw(view), draw({embedded_toys(), host_camera, target_size})));
}

TEST_F(Embedding, MalformedPassesAreRefusedByName) {
    add(probe("first", PassPoint::hdr, 1));
    const auto refusal = [&](const std::function<void(CustomPass&)>& spoil, const char* words) {
        CustomPass pass = probe("second", PassPoint::hdr, 1);
        spoil(pass);
        EXPECT_THAT([&] { engine.add_pass(pass); }, ThrowsMessage<Error>(HasSubstr(words)));
    };
    refusal([](CustomPass& pass) { pass.name = "first"; }, "already a pass first");
    refusal([](CustomPass& pass) { pass.spirv.pop_back(); }, "not the SPIR-V");
    refusal([](CustomPass& pass) { pass.spirv.clear(); }, "needs a shader or");
    refusal([](CustomPass& pass) { pass.point = PassPoint::before_geometry; }, "no colour or depth yet");
    refusal([](CustomPass& pass) { pass.buffers[0].bytes = 8; }, "the pass first gives it 4");
    EXPECT_THROW(engine.remove_pass("second"), Error);
}

}  // namespace
}  // namespace oriel::test
