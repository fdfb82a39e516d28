// Warm-ups, and changes that real-time frames show only once they have been prepared.
#include <gmock/gmock.h>

#include "engine/host.h"
#include "live/shapes.h"

namespace oriel::test {
namespace {

using Picture = std::vector<std::uint8_t>;

/// An unlit graph whose colour is compiled into its shader.
Material painted(const std::string& color, const std::string& more_keys = "", const std::string& more_outputs = "") {
    const std::string json =
        R"({"unlit": true, )" + more_keys + R"("outputs": {)" + more_outputs + R"("base_color": )" + color + "}}";
    return Material::create({.graph = MaterialGraph::parse(json)});
}

Material cut_out(const std::string& color, const std::string& alpha) {
    return painted(color, R"("alpha_cutoff": 0.5, )", R"("alpha": )" + alpha + ", ");
}

void set_sky(Scene& scene, const Color& color) {
    std::vector<float> texels;
    for (int texel = 0; texel < 8; ++texel) texels.insert(texels.end(), {color.r, color.g, color.b});
    scene.set_environment_image({{4, 2}, 3, texels});
}

class Preparing : public testing::Test {
protected:
    void TearDown() override {
        engine.fence().wait();
        expect_no_validation_messages();
    }

    /// Draws a frame that is not read back, and returns what the host would show.
    Picture show() {
        latest = engine.submit_to({.targets = {{image}}}, view, settings).get().statistics;
        return host.read<std::uint8_t>(image, VK_IMAGE_ASPECT_COLOR_BIT);
    }

    Picture read_back() { return engine.render_frame(view, settings, {Output::display}).views.at(0).display; }

    /// Draws until a change appears. No frame may wait for it, and all but the last must show what was there before.
    void expect_smooth_change(const Picture& before) {
        Picture shown = show();
        for (; latest.deferred_changes > 0; shown = show()) {
            ASSERT_EQ(latest.pipelines_awaited, 0);
            ASSERT_EQ(shown, before);
        }
        EXPECT_EQ(latest.pipelines_awaited, 0);
        EXPECT_NE(shown, before);
        EXPECT_EQ(shown, read_back());
    }

    Engine& engine = shared_engine();
    Host host{engine.vulkan()};
    const VulkanImage image = host.image(VK_FORMAT_R8G8B8A8_UNORM);
    Scene scene;
    Entity card = scene.create().set_mesh(Mesh::create(square(0.5)), flat_color({1, 0, 0}));
    View view{scene, {.position = {0, 0, 3}}, target_size};
    Settings settings = one_sample();
    Statistics latest;
};

TEST_F(Preparing, NoFrameWaitsForAPipelineAfterItsWarmUp) {
    Engine fresh({.device = test_device(), .cache_folder = {}});
    settings.set("antialiasing.mode", "taa").set("shadows.enabled", false).set("ssr.enabled", false);
    EXPECT_THAT(fresh.warm_up(view, settings).get().views, testing::IsEmpty());
    for (int frame = 0; frame < 3; ++frame)
        EXPECT_EQ(fresh.submit(view, settings).get().statistics.pipelines_awaited, 0) << frame;

    const std::vector outputs{Output::linear, Output::depth};
    settings.set("antialiasing.samples", 2);
    fresh.warm_up_still({&view, 1}, settings, outputs).wait();
    EXPECT_EQ(fresh.render_still(view, settings, outputs).statistics.pipelines_awaited, 0);

    const std::vector views{view, view};
    fresh.warm_up_batch(views, settings, {{Output::normal}}).wait();
    EXPECT_EQ(fresh.submit_batch(views, settings, {{Output::normal}}).get().statistics.pipelines_awaited, 0);

    const Statistics cold = fresh.render_still(view, settings, {Output::motion}).statistics;
    EXPECT_TRUE(cold.pipelines_awaited > 0 && cold.pipeline_wait_ms > 0);

    View faulty = view;
    faulty.size = {0, 0};
    EXPECT_THROW(fresh.warm_up(faulty, settings), Error);
}

TEST_F(Preparing, AWarmUpLeavesHistoriesAndMotionAlone) {
    settings.set("antialiasing.mode", "taa").set("exposure.auto", true);
    const auto play = [&](bool warms_up) {
        const Scene own = scene.copy();
        View seen{own, view.camera, target_size};
        Frame frame;
        for (int step = 0; step < 4; ++step) {
            own.roots().at(0).set_position({0.1 * step, 0, 0});
            if (warms_up && step == 3)
                engine.warm_up({.scene = own, .camera = {.position = {1, 1, 5}}, .size = {8, 8}, .camera_cut = true},
                               settings);
            frame = engine.render_frame(seen, settings, {Output::display, Output::motion});
        }
        return frame.views.at(0);
    };
    EXPECT_TRUE(same_pictures(play(false), play(true)));
}

TEST_F(Preparing, FramesGoOnWithWhatTheyHadUntilAChangeIsReady) {
    show();
    Picture before = show();
    card.set_material(cut_out("[0, 1, 0]", "0.9"));
    expect_smooth_change(before);

    // The rasterizer has the masks of all graphs in one shader, which the departure of the first changes again.
    before = show();
    card.set_material(cut_out("[0, 0, 1]", "0.8"));
    expect_smooth_change(before);

    before = show();
    scene.create().set_mesh(Mesh::create(square(0.2f)), painted("[1, 1, 0]")).set_position({0.9, 0, 0});
    expect_smooth_change(before);

    before = show();
    set_sky(scene, {0, 0.5f, 0.5f});
    expect_smooth_change(before);

    before = show();
    settings.set("bloom.enabled", true).set("exposure.compensation", 1);
    expect_smooth_change(before);
}

TEST_F(Preparing, AHeldEntityStillMovesAndAFrameThatIsReadBackShowsEverything) {
    show();
    card.set_position({0.5, 0, 0});
    const Picture moved = show();
    card.set_position({0, 0, 0});
    show();

    card.set_material(painted("[0, 1, 0]")).set_position({0.5, 0, 0});
    set_sky(scene, {1, 0, 1});
    EXPECT_EQ(show(), moved);
    EXPECT_EQ(latest.deferred_changes, 2);

    set_sky(scene, {0, 0, 1});
    const Frame frame = engine.submit(view, settings, {Output::linear}).get();
    EXPECT_EQ(frame.statistics.deferred_changes, 0);
    const auto is = [](float r, float g, float b) {
        return testing::Pointwise(testing::FloatNear(0.01f), std::array{r, g, b});
    };
    EXPECT_THAT(color_at(frame.views.at(0), 20, 12), is(0, 1, 0));
    EXPECT_THAT(color_at(frame.views.at(0), 1, 1), is(0, 0, 1));

    // What replaces a visible entity must not leave a gap.
    card.destroy();
    scene.create().set_mesh(Mesh::create(square(0.5)), painted("[0, 1, 1]"));
    const Picture replaced = show();
    EXPECT_EQ(replaced, read_back());
}

}  // namespace
}  // namespace oriel::test
