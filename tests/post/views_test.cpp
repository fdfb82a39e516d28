// The whole chain, in every kind of view.
#include "post/board.h"

namespace oriel::test {
namespace {

class WholeChain : public testing::TestWithParam<const char*> {
protected:
    WholeChain() {
        const std::string graph =
            folder.write("smear.json", R"({"stage": "ldr", "outputs": {"color": "mean"}, "nodes": {
            "beside": {"type": "scene_color", "offset": [2.5, -3]},
            "mean": {"type": "mix", "a": "color.rgb", "b": "beside.rgb", "share": 0.2}}})");
        settings.set("antialiasing.mode", GetParam()).set("exposure.auto", true).set("bloom.enabled", true);
        settings.set("bloom.radius", 0.5)
            .set("grade.vignette", 0.3)
            .set("post.materials", R"([{"graph": ")" + graph + "\"}]");
        double light = 0.1;
        for (const Size size : {Size{67, 45}, {33, 51}, {1, 1}, {5, 3}, {64, 64}}) {
            Board board(size);
            board.wall(grey(light *= 7));
            cards.push_back(board.card(grey(light * 30), 2, 2, 40, 9, 0, -0.5));
            board.view.id = views.size();
            views.push_back(board.view);
        }
        views[1].camera.projection = Projection::perspective;
        views[1].camera.field_of_view = {-1.2, 0.3, 1.1, -0.2};
        views[4].scene.create().set("post_volume.unbounded", true).set("post_volume.grade.gain", "1,0.5,0.5");
    }

    void set_moment(int frame) {
        for (View& view : views) view.camera_cut = frame == 0;
        for (Entity& card : cards) card.set_position({2 + 0.7 * frame, -2, 0});
    }

    static std::vector<Pictures> frame_of(std::span<const View> views, const Settings& settings) {
        Frame frame = shared_engine().render_frame(views, settings, {Output::display});
        expect_no_validation_messages();
        return std::move(frame.views);
    }

    ScratchFolder folder;
    Settings settings = plain();
    std::vector<View> views;
    std::vector<Entity> cards;
};

TEST_P(WholeChain, AViewInAChangingBatchEqualsThatViewAlone) {
    constexpr int frames = 4;
    std::vector<Pictures> together;
    for (int frame = 0; frame < frames; ++frame) {
        set_moment(frame);
        // Each frame lays the atlas out anew.
        std::vector<View> batch;
        std::ranges::rotate_copy(views, views.begin() + frames - 1 - frame, std::back_inserter(batch));
        together = frame_of(batch, settings);
    }
    for (std::size_t index = 0; index < views.size(); ++index) {
        Pictures alone;
        for (int frame = 0; frame < frames; ++frame) {
            set_moment(frame);
            alone = frame_of({&views[index], 1}, settings).front();
        }
        EXPECT_EQ(alone.display, together[index].display) << index;
    }
}

TEST_P(WholeChain, AStillOwesNothingToTheFramesBeforeIt) {
    const Pictures first = draw(views[0], settings);
    set_moment(9);
    frame_of(views, settings);
    set_moment(0);
    EXPECT_TRUE(same_pictures(draw(views, settings).views[0], first));
}

TEST_P(WholeChain, ACaptureHoldsTheLinearPicture) {
    View source = views[0];
    source.capture = Texture::capture(source.size);
    Board monitor(source.size);
    monitor.wall(grey(0)).set_material(
        Material::create({.base_color = {1, 1, 1}, .unlit = true, .base_color_texture = {.texture = source.capture}}));
    monitor.view.settings = plain();
    monitor.view.id = 9;
    source.camera_cut = true;
    const Frame frame = shared_engine().render_frame(std::array{source, monitor.view}, settings, {Output::linear});
    // The wall is so large that the monitor shows only the middle of the capture, where there is just glow.
    source.capture = {};
    const Frame without_glow =
        shared_engine().render_frame(source, Settings(settings).set("bloom.enabled", false), {Output::linear});
    EXPECT_GT(radiance(frame.views[0], 33, 22), 1.01 * radiance(without_glow.views[0], 33, 22));
    EXPECT_NEAR(radiance(frame.views[1], 0, 0) / radiance(frame.views[0], 33, 22), 1, 0.005);
}

INSTANTIATE_TEST_SUITE_P(Modes, WholeChain, testing::Values("smaa", "taa"));

TEST(PostChain, WhatIsOffHasNoPass) {
    Board board;
    board.wall(grey(0.5));
    const Frame frame = shared_engine().render_frame(board.view, plain());
    for (const char* name : {"bloom", "taa", "smaa", "exposure", "meter", "post."}) EXPECT_FALSE(has_pass(frame, name));
    EXPECT_TRUE(has_pass(shared_engine().render_frame(board.view), "smaa"));
}

TEST(PostChain, DebugViewsSkipIt) {
    Board board;
    board.card(grey(0.5), 30, 20, 20, 20, 0, 0.3);
    const Settings debug = plain().set("debug.view", "emissive");
    Settings all = debug;
    all.set("antialiasing.mode", "taa").set("bloom.enabled", true).set("grade.contrast", 2).set("exposure.auto", true);
    EXPECT_EQ(board.frames(2, all).display, board.still(debug).display);
}

}  // namespace
}  // namespace oriel::test
