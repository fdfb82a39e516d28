// Memory, heap indices and uploads, while the device is held back.
#include <gmock/gmock.h>
#include <oriel/error.h>

#include <numeric>
#include <utility>

#include "gpu/graph.h"
#include "gpu/uploader.h"
#include "shaders/add_one.h"
#include "support/device.h"
#include "support/gate.h"

namespace oriel::gpu {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr uint kept_words = 1024;
constexpr std::uint64_t budget = Uploader::gradual_bytes_per_flush;

std::shared_ptr<const std::vector<uint>> counting(std::size_t count) {
    auto words = std::make_shared<std::vector<uint>>(count);
    std::iota(words->begin(), words->end(), 1);
    return words;
}

class Lifetimes : public testing::Test {
protected:
    void TearDown() override {
        if (held) release();
        test::expect_clean_validation();
    }

    /// Nothing that is submitted after this runs before `release`.
    void hold() {
        timeline.submit([](VkCommandBuffer) {}, {.waits = {{gate.handle, 1}}});
        held = true;
    }
    void release() {
        gate.open();
        held = false;
        timeline.wait(timeline.latest());
    }

    /// Submits a graph that adds one to staged copies of a word.
    Download start_adding(uint word) {
        Graph graph(pool);
        const auto [source, bytes] = graph.stage(kept_words * sizeof(uint));
        std::fill_n(reinterpret_cast<uint*>(bytes.data()), kept_words, word);
        const Buffer sum = graph.create_buffer("sum", source.size);
        graph.compute("add", shaders::add_one, Threads{{kept_words, 1, 1}},
                      [=, from = source](Pass& pass) { return std::array{pass.read(from), pass.write(sum)}; });
        Download download = graph.download("read", sum);
        graph.submit();
        pool.trim();
        return download;
    }

    std::vector<uint> read(const SharedBuffer& buffer) {
        Graph graph(pool);
        const Download download = graph.download("read", graph.import(buffer));
        graph.execute();
        return {download.read<uint>().begin(), download.read<uint>().end()};
    }

    Device& device = *test::shared_device();
    Timeline& timeline = device.timeline();
    test::Gate gate{device.handle()};
    bool held = false;
    FramePool pool{device};
    Uploader uploader{device};
};

TEST_F(Lifetimes, GraphsInFlightKeepTheirOwnStagedAndDownloadedBytes) {
    hold();
    const Download downloads[] = {start_adding(10), start_adding(20), start_adding(30)};
    EXPECT_FALSE(timeline.is_done(timeline.latest()));
    release();
    for (uint i = 0; i < 3; ++i) EXPECT_THAT(downloads[i].read<uint>(), Each(10 * i + 11));
}

TEST_F(Lifetimes, MemoryAndHeapIndicesAreFreedOnlyWhenTheDeviceIsDone) {
    const ImageDescription tiny{.format = VK_FORMAT_R8G8B8A8_UNORM, .size = {1, 1}};
    constexpr std::uint64_t large = 40 << 20;  // in an allocation of its own
    auto image = std::make_shared<ImageResource>(device, tiny);
    auto buffer = std::make_shared<BufferResource>(device, large);
    const uint index = image->sampled_index();
    const std::uint64_t before = device.memory_bytes();
    hold();
    image.reset();
    buffer.reset();
    const ImageResource meanwhile(device, tiny);
    EXPECT_NE(meanwhile.sampled_index(), index);
    EXPECT_GE(device.memory_bytes(), before);
    release();
    EXPECT_LE(device.memory_bytes(), before - large);
    EXPECT_EQ(ImageResource(device, tiny).sampled_index(), index);
}

TEST_F(Lifetimes, AGradualUploadKeepsToItsBudgetAndNeverWaits) {
    auto words = counting(budget * 5 / 2 / sizeof(uint));
    const std::vector<uint> expected = *words;
    const std::weak_ptr source = words;
    const auto bytes = std::as_bytes(std::span(*words));
    const auto buffer = std::make_shared<BufferResource>(device, bytes.size());
    hold();
    uploader.upload_gradually(buffer, 0, bytes, std::exchange(words, nullptr));
    for (const std::uint64_t left : {budget * 3 / 2, budget / 2, budget * 0}) {
        EXPECT_FALSE(source.expired());
        uploader.flush();
        EXPECT_EQ(uploader.backlog_bytes(), left);
    }
    EXPECT_TRUE(source.expired());
    release();
    EXPECT_TRUE(read(buffer) == expected);
}

TEST_F(Lifetimes, OneLargeLevelIsUploadedByRowsAndCanBeForced) {
    constexpr uvec2 size(1500, 1600);
    const auto texels = counting(size.x * size.y);
    const auto bytes = std::as_bytes(std::span(*texels));
    const auto image = std::make_shared<ImageResource>(device, ImageDescription{VK_FORMAT_R32_UINT, size});
    uploader.upload_gradually(image, 0, bytes, texels);
    uploader.flush();
    EXPECT_EQ(bytes.size() - uploader.backlog_bytes(), budget / (size.x * 4) * (size.x * 4));
    uploader.finish(image);
    EXPECT_EQ(uploader.backlog_bytes(), 0);
    uploader.flush();

    const auto copy = std::make_shared<BufferResource>(device, bytes.size());
    device.run([&](VkCommandBuffer commands) {
        const VkBufferImageCopy region = image->copy_region(0, 0);
        vkCmdCopyImageToBuffer(commands, image->handle(), VK_IMAGE_LAYOUT_GENERAL, copy->handle(), 1, &region);
    });
    EXPECT_TRUE(read(copy) == *texels);
}

TEST_F(Lifetimes, DroppingTheTargetCancelsAGradualUpload) {
    const auto words = counting(budget);
    uploader.upload_gradually(std::make_shared<BufferResource>(device, budget * 4), 0, std::as_bytes(std::span(*words)),
                              words);
    uploader.flush();
    EXPECT_EQ(uploader.backlog_bytes() + uploader.staging_bytes(), 0);
    EXPECT_EQ(words.use_count(), 1);
}

TEST_F(Lifetimes, StagingMemoryIsBoundedInABurstAndShrinksAfterIt) {
    const auto words = counting(budget);
    const auto buffer = std::make_shared<BufferResource>(device, budget * 4);
    for (std::uint64_t sent = 0; sent <= Uploader::max_staging_bytes; sent += buffer->size()) {
        uploader.upload(buffer, 0, std::as_bytes(std::span(*words)));
        uploader.flush();
        EXPECT_LE(uploader.staging_bytes(), Uploader::max_staging_bytes);
    }
    for (int frame = 0; frame < 10; ++frame) uploader.flush();
    EXPECT_LE(uploader.staging_bytes(), budget);
    EXPECT_TRUE(read(buffer) == *words);
}

TEST(Timeline, ALostDeviceFailsEveryLaterWaitAndSubmission) {
    for (const bool threaded : {false, true}) {
        Device device({.choice = test::test_device(), .validation = true, .submit_thread = threaded});
        device.run([](VkCommandBuffer) {});
        device.timeline().inject_failure(VK_ERROR_DEVICE_LOST);
        for (int attempt = 0; attempt < 2; ++attempt) {
            EXPECT_THAT([&] { device.run([](VkCommandBuffer) {}); },
                        ThrowsMessage<Error>(HasSubstr("device was lost")));
        }
        EXPECT_THAT(take_validation_messages(device), testing::IsEmpty());
    }
}

}  // namespace
}  // namespace oriel::gpu
