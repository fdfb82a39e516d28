// The graph and the device layer, on a device.
#include "gpu/graph.h"

#include <gmock/gmock.h>
#include <oriel/error.h>

#include "gpu/pipeline_file.h"
#include "shaders/add_large.h"
#include "shaders/add_one.h"
#include "support/device.h"

namespace oriel::gpu {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr uint word_count = 1 << 16;

Buffer add_one(Graph& graph, Buffer source, const std::string& name = "add", uint threads = word_count) {
    const Buffer target = graph.create_buffer("sum", source.size);
    graph.compute(name, shaders::add_one, Threads{{threads, 1, 1}},
                  [=](Pass& pass) { return std::array{pass.read(source), pass.write(target)}; });
    return target;
}

Buffer filled(Graph& graph, uint word) {
    const Buffer buffer = graph.create_buffer("start", word_count * sizeof(uint));
    graph.fill("fill", buffer, word);
    return buffer;
}

class GraphTest : public testing::Test {
protected:
    void TearDown() override {
        device.markers = markers;
        test::expect_clean_validation();
    }

    Device& device = *test::shared_device();
    const Markers markers = device.markers;
    FramePool pool{device};
};

TEST_F(GraphTest, AChainOfPassesSeesEachResultAndAnUnreadOneIsDropped) {
    Graph graph(pool);
    Buffer buffer = filled(graph, 5);
    add_one(graph, buffer, "unread");
    for (int i = 0; i < 40; ++i) buffer = add_one(graph, buffer);
    const Download download = graph.download("read", buffer);
    const GraphReport report = graph.execute();
    EXPECT_EQ(std::ranges::count(graph.result<uint>(download), 45), word_count);
    EXPECT_EQ(report.dispatches, 40);
    EXPECT_EQ(report.passes.size(), 42);
}

struct AddLargeParameters {
    DeviceAddress target;
    std::array<uint, 80> terms;
};

TEST_F(GraphTest, EachPassGetsItsOwnLargeParametersThoughTheyOutgrowTheirBuffer) {
    constexpr uint count = 3 * ParameterBuffer::capacity / max_parameter_bytes + 5;
    Graph graph(pool);
    const Buffer sums = graph.create_buffer("sums", count * sizeof(uint));
    for (uint index = 0; index < count; ++index) {
        graph.compute("add", shaders::add_large, Groups{}, [=](Pass& pass) {
            AddLargeParameters parameters{pass.write(sums.slice(index * sizeof(uint), sizeof(uint))), {index}};
            parameters.terms.back() = 1000 * index;
            return parameters;
        });
    }
    const Download download = graph.download("read", sums);
    graph.execute();
    for (uint index = 0; index < count; ++index) ASSERT_EQ(graph.result<uint>(download)[index], 1001 * index);
}

TEST_F(GraphTest, AShaderThatLooksForItsParametersInTheWrongPlaceIsRefused) {
    const auto run = [&](const Shader& shader, auto parameters) {
        Graph graph(pool);
        const Buffer target = filled(graph, 0);
        graph.compute("add", shader, Groups{}, [=](Pass& pass) { return decltype(parameters){pass.write(target)}; });
        graph.keep(target);
        graph.execute();
    };
    EXPECT_THAT([&] { run(shaders::add_one, AddLargeParameters{}); }, ThrowsMessage<Error>(HasSubstr("LARGE_")));
    EXPECT_THAT([&] { run(shaders::add_large, DeviceAddress{}); }, ThrowsMessage<Error>(HasSubstr("push constants")));
}

// The rasterizer's tests run a second time with this variable, and would prove nothing if it had no effect.
TEST_F(GraphTest, LavapipeHasSubgroupsAsWideAsItsVectors) {
    const char* bits = std::getenv("LP_NATIVE_VECTOR_WIDTH");
    const uint size = device.adapter().subgroup_size;
    if (bits != nullptr && device.adapter().info.is_cpu) {
        EXPECT_EQ(size * 32, std::stoul(bits));
    }
    EXPECT_EQ(lane_block(size).x * lane_block(size).y, size);
}

TEST_F(GraphTest, AParanoidOnePoisonsWhatAPassLeftUnwritten) {
    Graph graph(pool, Schedule::paranoid);
    const Download download = graph.download("read", add_one(graph, filled(graph, 0), "add", 32));
    graph.execute();
    EXPECT_EQ(graph.result<uint>(download)[31], 1);
    EXPECT_THAT(graph.result<float>(download).subspan(32, 64), Each(testing::IsNan()));
}

TEST_F(GraphTest, EveryPassHasAZoneAndALabelThatEndEvenIfItThrows) {
    std::vector<std::string> events;
    device.markers = {
        [&](const char* name) { events.push_back(std::string("zone ") + name), markers.begin_zone(name); },
        [&] { events.emplace_back("end zone"), markers.end_zone(); },
        [&](VkCommandBuffer commands, const char* name) {
            events.push_back(std::string("label ") + name), markers.begin_label(commands, name);
        },
        [&](VkCommandBuffer commands) { events.emplace_back("end label"), markers.end_label(commands); }};
    Graph graph(pool);
    const Buffer source = filled(graph, 0);
    graph.compute("huge", shaders::add_one, Groups{{1, ~0u, 1}},
                  [=](Pass& pass) { return std::array{pass.read(source), pass.modify(source)}; });
    graph.download("read", source);
    EXPECT_THAT([&] { graph.execute(); }, ThrowsMessage<Error>(HasSubstr("the pass huge needs")));
    EXPECT_THAT(events, ElementsAre("zone fill", "label fill", "end label", "end zone", "zone huge", "label huge",
                                    "end label", "end zone"));

    Graph next(pool);
    const Download download = next.download("read", add_one(next, filled(next, 1)));
    next.execute();
    EXPECT_EQ(next.result<uint>(download)[0], 2);
}

TEST_F(GraphTest, MemoryIsReusedFromFrameToFrameAndFreedWhenIdle) {
    std::weak_ptr<BufferResource> first = pool.buffer(1000, Memory::device);
    pool.trim();
    const BufferResource* second = pool.buffer(900, Memory::device).get();
    EXPECT_EQ(second, first.lock().get());
    pool.trim();
    pool.trim();
    EXPECT_TRUE(first.expired());
}

TEST_F(GraphTest, ValidationIsReallyOnAndChecksSynchronization) {
    const BufferResource buffer(device, 256);
    device.run([&](VkCommandBuffer commands) {
        vkCmdFillBuffer(commands, buffer.handle(), 0, 256, 1);
        vkCmdFillBuffer(commands, buffer.handle(), 0, 256, 2);
    });
    EXPECT_THAT(take_validation_messages(device), Contains(HasSubstr("WRITE_AFTER_WRITE")));
}

TEST(Adapters, AreChosenByKindIndexOrUuidAndNeverBySilentFallback) {
    const Adapter cpu{.info = {.index = 0, .name = "llvmpipe", .uuid = "aa", .is_cpu = true}};
    const Adapter old{.info = {.index = 1, .name = "Old", .uuid = "bb", .missing = {"shaderInt64"}}};
    const Adapter good{.info = {.index = 2, .name = "Good", .uuid = "cc"}};
    const auto chosen = [](const std::vector<Adapter>& all, const char* choice) {
        return choose_adapter(all, choice).info.name;
    };
    for (const char* choice : {"auto", "gpu", "GPU", "2", "CC", "GPU-cc"})
        EXPECT_EQ(chosen({cpu, old, good}, choice), "Good");
    EXPECT_EQ(chosen({cpu, old, good}, "cpu"), "llvmpipe");
    EXPECT_EQ(chosen({cpu, old}, "auto"), "llvmpipe");
    EXPECT_THAT([&] { chosen({cpu, old}, "gpu"); }, ThrowsMessage<Error>(HasSubstr("Old lacks shaderInt64")));
    EXPECT_THAT([&] { chosen({cpu}, "gpu"); }, ThrowsMessage<Error>(HasSubstr("no device matches 'gpu'")));
}

TEST(PipelineFile, ComesBackWholeOrNotAtAll) {
    const test::ScratchFolder folder;
    const std::string data("line\n\0binary", 12);
    write_pipeline_file(folder / "new/cache", data);
    EXPECT_EQ(read_pipeline_file(folder / "new/cache"), data);
    EXPECT_EQ(read_pipeline_file(folder.write("damaged", test::read_text(folder / "new/cache") + "x")), "");
    EXPECT_EQ(read_pipeline_file(folder / "absent"), "");
}

}  // namespace
}  // namespace oriel::gpu
