// A pass that uses a resource without declaring it draws another picture under the paranoid graph.
#include "effects/fixtures.h"

namespace oriel::test {
namespace {

struct ParanoidCase {
    const char* example;
    std::vector<const char*> passes;  // that it must run
};

class ParanoidGraph : public testing::TestWithParam<ParanoidCase> {};

TEST_P(ParanoidGraph, ChangesNoByteOfMovingFramesWithTaaOrOfADistortedStill) {
    Scene scene = load(std::filesystem::path("examples") / GetParam().example);
    Entity mover = scene.create().set_mesh(Mesh::box(), Material::create({}));
    const Size size{64, 36};
    // Unless they wait for terrain, the two engines may have different chunks of it.
    const Settings settings = one_sample(scene.settings())
                                  .set("antialiasing.mode", "taa")
                                  .set("clouds.enabled", false)
                                  .set("streaming.wait", true);
    const auto expect_equal = [&](const auto& draw_with) {
        Frame usual = draw_with(twin_engine(false));
        EXPECT_TRUE(same_pictures(usual.views[0], draw_with(twin_engine(true)).views[0]));
        return usual;
    };

    View view{scene, scene.default_camera(size), size};
    view.selection = {mover};
    Frame last;
    for (int frame = 0; frame < 3; ++frame) {
        scene.set_time(1 + frame / 30.0);
        mover.set_position({0.1 * frame, 1.01, 0});
        view.camera.position.x += 0.02;
        last = expect_equal([&](Engine& engine) { return engine.render_frame(view, settings, all_outputs); });
    }
    EXPECT_NE(std::ranges::max(last.views[0].motion), std::ranges::min(last.views[0].motion));

    view.camera.distortion = {-0.1, 0.02, 0.001, 0.002};
    const Frame still =
        expect_equal([&](Engine& engine) { return engine.render_still(view, one_sample(settings), all_outputs); });
    const auto has = [](const Frame& frame, std::string_view name) {
        return std::ranges::count(frame.statistics.passes, name, &PassTime::name) == 1;
    };
    EXPECT_TRUE(has(still, "lens") && has(last, "taa") && has(last, "motion") && has(last, "outline"));
    for (const char* name : GetParam().passes) EXPECT_TRUE(has(last, name)) << name;
    for (const bool paranoid : {false, true}) {
        EXPECT_THAT(twin_engine(paranoid).take_validation_messages(), testing::IsEmpty());
    }
}

TEST(ParanoidSensor, ChangesNoByteOfABlurredFrameOrOfANoisyStillWithARollingShutter) {
    Scene scene;
    Entity mover = scene.create().set_mesh(Mesh::box());
    const View view{scene, Camera{}.look_at({1, 1, 3}, {0, 0, 0}), {48, 36}};
    Settings settings = one_sample().set("depth_of_field.aperture", 0.3).set("shutter.open", 0.5);
    for (int frame = 0; frame < 2; ++frame) {
        scene.mark_previous();
        mover.set_position({0.4 * frame, 0, 0});
        EXPECT_TRUE(same_pictures(twin_engine(false).render_frame(view, settings, all_outputs).views[0],
                                  twin_engine(true).render_frame(view, settings, all_outputs).views[0]));
    }
    settings.set("antialiasing.samples", 2)
        .set("shutter.readout", 0.5)
        .set("shutter.bands", 2)
        .set("noise.enabled", true);
    std::vector<Output> outputs = all_outputs;
    outputs.insert(outputs.end(), {Output::forward_motion, Output::forward_occlusion});
    const Pictures still = twin_engine(false).render_still(view, settings, outputs).views[0];
    EXPECT_TRUE(same_pictures(still, twin_engine(true).render_still(view, settings, outputs).views[0]));
    EXPECT_EQ(std::ranges::max(still.forward_occlusion), 1u);
    for (const bool paranoid : {false, true}) {
        EXPECT_THAT(twin_engine(paranoid).take_validation_messages(), testing::IsEmpty());
    }
}

INSTANTIATE_TEST_SUITE_P(Examples, ParanoidGraph,
                         testing::Values(ParanoidCase{"sea.json", {"water", "water.hit"}},
                                         ParanoidCase{"particles.json", {"particles.draw"}},
                                         ParanoidCase{"overlays.json", {"overlay.world", "overlay.screen"}},
                                         ParanoidCase{"post.json", {"exposure", "bloom.up"}}),
                         [](const auto& info) { return std::filesystem::path(info.param.example).stem().string(); });

}  // namespace
}  // namespace oriel::test
