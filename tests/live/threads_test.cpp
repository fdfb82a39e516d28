// Order is shown with commands that block until the test lets them go, never by timing.
#include <gmock/gmock.h>

#include <latch>

#include "engine/frame/render_thread.h"
#include "support/engine.h"

namespace oriel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

const Camera front{.position = {0, 0, 3}};
const std::span<const View> no_views;

EngineOptions options(bool threads, std::uint32_t lag = 1) {
    return {.device = test_device(), .validation = true, .frame_lag = lag, .threads = threads};
}

/// Stops the render thread until it is released.
class Blocker {
public:
    explicit Blocker(Engine& engine) {
        engine.enqueue([latch = latch_] { latch->wait(); });
    }
    void release() const { latch_->count_down(); }

private:
    std::shared_ptr<std::latch> latch_ = std::make_shared<std::latch>(1);
};

TEST(Threads, TheGameRunsAheadByTheLagAndNoFurther) {
    for (const std::uint32_t lag : {0, 1, 2}) {
        Engine engine(options(true, lag));
        std::atomic<std::uint32_t> reached = 0;  // frames that the render thread has come to
        std::atomic<std::uint32_t> returned = 0;
        const Blocker blocker(engine);
        std::uint32_t returned_at_release = 0;
        std::jthread releaser([&] {
            while (returned < lag) std::this_thread::yield();  // hangs if the game cannot get that far
            for (int turn = 0; turn < 1000; ++turn) std::this_thread::yield();
            returned_at_release = returned;
            blocker.release();
        });
        for (std::uint32_t frame = 1; frame <= 20; ++frame) {
            engine.enqueue([&] { ++reached; });
            engine.submit(no_views);
            ++returned;
            EXPECT_GE(reached + lag, frame);
        }
        engine.fence().wait();
        releaser.join();
        EXPECT_EQ(returned_at_release, lag);
        EXPECT_THAT(engine.take_validation_messages(), IsEmpty());
    }
    EXPECT_THAT([] { Engine(options(true, 3)); }, ThrowsMessage<Error>(HasSubstr("frame_lag is 3")));
}

TEST(Threads, CommandsRunInOrderOnAnotherThreadAndAFenceFollowsThem) {
    Engine& engine = shared_engine();
    const Blocker blocker(engine);
    std::vector<int> order;
    std::thread::id thread;
    engine.enqueue([&] { order.push_back(1), thread = std::this_thread::get_id(); });
    const PendingFrame frame = engine.submit(no_views);
    engine.enqueue([&] { order.push_back(2); });
    const Fence fence = engine.fence();
    EXPECT_FALSE(fence.is_ready() || frame.is_ready());
    blocker.release();
    fence.wait();
    EXPECT_TRUE(fence.is_ready() && frame.is_ready());
    EXPECT_THAT(order, ElementsAre(1, 2));
    EXPECT_NE(thread, std::this_thread::get_id());
}

/// Moves, recolours and replaces things with frames in flight. The handles outlive the engine.
std::vector<PendingFrame> play(const EngineOptions& chosen) {
    Engine engine(chosen);
    Scene scene;
    Material paint = Material::create();
    Entity mover = scene.create().set_mesh(Mesh::box({0.5, 0.5, 0.5}), paint);
    Entity guest = scene.create();
    std::vector<PendingFrame> frames;
    for (int frame = 0; frame < 12; ++frame) {
        mover.set_position({frame * 0.1 - 0.5, 0, 0});
        paint.update({.base_color = {float(frame) / 12, 0.5f, 0.1f}});
        const Texture texture = Texture::create({1, 1}, {std::uint8_t(frame * 20), 0, 255, 255});
        guest.destroy();
        guest = scene.create().set_position({0, 0.7, 0});
        guest.set_mesh(Mesh::sphere(0.3, 8 + frame), Material::create({.base_color_texture = {texture}}));
        const std::vector<Output> outputs{Output::display, Output::depth, Output::motion};
        frames.push_back(engine.submit({.scene = scene, .camera = front, .size = {48, 48}, .picks = {{24, 10}}}, {},
                                       frame % 4 == 3 ? outputs : std::vector<Output>{}));
    }
    engine.fence().wait();
    EXPECT_THAT(engine.take_validation_messages(), IsEmpty());
    frames.push_back(engine.submit({scene, front, {48, 48}}, {}, {Output::display}));
    return frames;
}

TEST(Threads, WithoutThemThePicturesAreTheSame) {
    const std::vector<PendingFrame> threaded = play(options(true, 2));
    const std::vector<PendingFrame> single = play(options(false));
    for (std::size_t i = 0; i < threaded.size(); ++i) {
        ASSERT_TRUE(threaded[i].is_ready() && single[i].is_ready());
        const Frame one = threaded[i].get();
        const Frame other = single[i].get();
        const bool is_read_back = i % 4 == 3 || i + 1 == threaded.size();
        EXPECT_EQ(same_pictures(one.views.at(0), other.views.at(0)), is_read_back) << i;
        for (const Pick& pick : one.picks)
            EXPECT_TRUE(pick.id != 0 && pick.position.z == other.picks[0].position.z) << i;
        const Statistics& cost = one.statistics;
        EXPECT_TRUE(cost.game_ms > 0 && cost.render_ms > 0 && cost.submit_ms > 0 && cost.overflows == 0) << i;
        EXPECT_DOUBLE_EQ(cost.cpu_ms, cost.game_ms + cost.render_ms + cost.submit_ms);
    }
    EXPECT_NE(threaded[3].get().views[0].display, threaded[7].get().views[0].display);
}

TEST(Threads, AnErrorInACommandIsThrownOnceAndTheEngineGoesOn) {
    for (const bool threads : {true, false}) {
        Engine engine(options(threads));
        engine.enqueue([] { throw std::logic_error("mine"); });
        const Fence fence = engine.fence();
        EXPECT_THAT([&] { fence.wait(); }, ThrowsMessage<std::logic_error>("mine"));
        fence.wait();

        engine.enqueue([] { throw std::bad_alloc(); });
        for (const Fence later = engine.fence(); !later.is_ready();) std::this_thread::yield();
        EXPECT_THROW(engine.submit(no_views), std::bad_alloc);

        engine.enqueue([&] { engine.fence().wait(); });
        EXPECT_THAT([&] { engine.fence().wait(); }, ThrowsMessage<Error>(HasSubstr("cannot use its engine")));
        EXPECT_THAT(engine.submit(no_views).get().views, IsEmpty());
    }
}

TEST(Threads, ARefusedFrameLosesNoChange) {
    Scene scene;
    scene.create().set_mesh(Mesh::box());
    EXPECT_THAT([&] { shared_engine().submit({.scene = scene, .size = {8, 8}, .picks = {{8, 0}}}); },
                ThrowsMessage<Error>(HasSubstr("lies outside")));
    EXPECT_GT(covered_pixels(draw({scene, front, {8, 8}})), 0);
}

TEST(Threads, ProgressIsToldOnTheCallingThreadAndMayCancelAStill) {
    std::vector<double> fractions;
    EngineOptions chosen = options(true);
    chosen.on_progress = [&, caller = std::this_thread::get_id()](double fraction) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        fractions.push_back(fraction);
        if (fractions.size() == 1) throw std::logic_error("cancelled");
    };
    Engine engine(chosen);
    const auto render = [&] { engine.render_still({Scene(), {}, {2, 2}}, {}, {Output::depth}); };
    EXPECT_THROW(render(), std::logic_error);
    render();
    EXPECT_THAT(fractions, ElementsAre(0, 0));
}

TEST(Threads, ALostDeviceReachesEveryWaiter) {
    for (const bool threads : {true, false}) {
        const auto device = gpu::open_device({.choice = test_device(), .validation = true, .submit_thread = threads});
        RenderThread thread(device, threads);
        thread.draw({})->wait(Completion::Stage::done);
        thread.run([&] { device->timeline().inject_failure(VK_ERROR_DEVICE_LOST); });
        const auto lost = ThrowsMessage<Error>(HasSubstr("device was lost"));
        for (const auto& completion : {thread.draw({.host = HostFrame{}}), thread.draw({}), thread.fence()}) {
            EXPECT_THAT([&] { completion->wait(Completion::Stage::queued); }, lost);
        }
        for (int attempt = 0; attempt < 4; ++attempt) EXPECT_THAT([&] { thread.throw_errors(); }, lost);
        EXPECT_THAT(gpu::take_validation_messages(*device), IsEmpty());
    }
}

TEST(Threads, CommandsThatFailToApplyStartANewGeneration) {
    RenderThread thread(gpu::open_device({.choice = test_device(), .validation = true, .submit_thread = true}), true);
    const command::AddMaterial add{{}, std::make_shared<MaterialData>()};
    const auto failed = thread.draw({.commands = {add, add}});
    const auto stale = thread.draw({});
    for (const auto& completion : {failed, stale}) {
        EXPECT_THAT([&] { completion->wait(Completion::Stage::done); }, ThrowsMessage<Error>(HasSubstr("added twice")));
    }
    EXPECT_EQ(thread.generation(), 1);
    EXPECT_NO_THROW(thread.draw({.generation = 1, .commands = {add}})->wait(Completion::Stage::done));
}

TEST(Loading, AModelComesWithoutFramesAndIsReadyOnceFramesHaveUploadedIt) {
    const ScratchFolder folder;
    // One triangle: (0, 0, 0), (1, 0, 0), (0, 1, 0).
    const auto file = folder.write("triangle.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
        "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
    Engine& engine = shared_engine();
    const PendingModel missing = engine.load_model(folder / "absent.glb");
    const PendingModel pending = engine.load_model(file, {.cache_folder = {}});
    EXPECT_THAT([&] { missing.get(); }, ThrowsMessage<Error>(HasSubstr("absent.glb")));
    EXPECT_TRUE(missing.is_ready());
    const Model model = pending.get();
    EXPECT_FALSE(pending.is_ready());
    engine.submit(no_views).wait();
    EXPECT_TRUE(pending.is_ready());
    Scene scene;
    scene.create().set_model(model);
    EXPECT_GT(covered_pixels(draw({scene, front, {16, 16}})), 10);
}

}  // namespace
}  // namespace oriel::test
