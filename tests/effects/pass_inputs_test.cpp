// What a host's passes read of a frame, and the entities that they draw alone.
#include <oriel/vulkan.h>

#include "effects/fixtures.h"
#include "effects/twin_engines.h"
#include "support/refusal.h"

namespace oriel::test::passes {
namespace {

/// See show_inputs.comp.
enum class Shown : std::uint32_t { normal, motion_and_id, chosen, base_color, surface_normal, emission, factors };

CustomPass showing(Shown shown) {
    const std::vector<std::uint32_t> spirv{
#include "show_inputs.inc"
    };
    return {.name = "show",
            .spirv = spirv,
            .parameters = [=](const Settings&) { return shown; },
            .writes_color = true,
            .reads_normals = shown == Shown::normal,
            .reads_motion = shown == Shown::motion_and_id,
            .reads_ids = shown == Shown::motion_and_id,
            .reads_surfaces = shown >= Shown::base_color};
}

/// Adds a pass to an engine while it lives.
class AddedPass {
public:
    explicit AddedPass(const CustomPass& pass, Engine& engine = shared_engine()) : engine_(engine), name_(pass.name) {
        engine.add_pass(pass);
    }
    ~AddedPass() {
        engine_.remove_pass(name_);
        EXPECT_THAT(engine_.take_validation_messages(), testing::IsEmpty());
    }
    AddedPass(const AddedPass&) = delete;
    AddedPass& operator=(const AddedPass&) = delete;

private:
    Engine& engine_;
    std::string name_;
};

const Settings unexposed = with("exposure.auto", "false");

/// Some channels of what show_inputs.comp has shown.
std::vector<float> shown_in(const Pictures& pictures, std::size_t first, std::size_t count) {
    std::vector<float> values;
    for (std::size_t index = 0; index < pictures.linear.size(); ++index) {
        if (index % 4 >= first && index % 4 < first + count) values.push_back(pictures.linear[index] - 16);
    }
    return values;
}

std::vector<float> as_floats(const std::vector<std::uint32_t>& ids) {
    return {ids.begin(), ids.end()};
}

Frame still_with(const CustomPass& pass, std::span<const View> views, Engine& engine = shared_engine()) {
    const AddedPass added(pass, engine);
    return engine.render_still(views, unexposed, {Output::linear});
}

Scene props() {
    return under_even_sky("1", R"(
        {"name": "wall", "position": [0.6, 0, 1.5], "shape": {"type": "box", "size": [1.6, 3, 0.2]},
         "material": {"base_color": [0.8, 0.4, 0.1], "roughness": 0.3, "metallic": 0.7, "emissive": [3, 0, 0.5]}},
        {"name": "ball", "shape": {"type": "sphere", "size": [2, 2, 2], "segments": 16}, "children": [
            {"position": [0.8, 1, 0], "shape": {"type": "box"}, "material": {"lobes": {"transmission": 1}}}]},
        {"name": "crate", "position": [-1.2, 0, -1], "shape": {"type": "box"}, "copies": {"grid": {"count": [1, 2, 1], "spacing": [1, 1.2, 1]}}},
        {"name": "pond", "position": [0, -0.6, 0], "water": {"size": [5, 5], "wind_speed": 0}})");
}

TEST(PassInputs, NormalsMotionAndIdsEqualTheLabelsOfAStill) {
    Scene scene = props();
    scene.mark_previous();
    scene.find("ball").set_position({0.2, 0.1, 0});
    std::vector<View> views = mixed_views(scene, props());
    views[1].previous_camera = parallel({4, 4, 4}, {0.3, 0, 0}, 6);
    const Frame normals = still_with(showing(Shown::normal), views);
    const Frame others = still_with(showing(Shown::motion_and_id), views);
    const Frame labels = draw(views);
    for (std::size_t view = 0; view < views.size(); ++view) {
        EXPECT_LT(difference(shown_in(normals.views[view], 0, 3), labels.views[view].normal).max, 1e-5) << view;
        EXPECT_LT(difference(shown_in(others.views[view], 0, 2), labels.views[view].motion).max, 1e-5) << view;
        EXPECT_EQ(shown_in(others.views[view], 2, 1), as_floats(labels.views[view].ids)) << view;
    }
    EXPECT_GT(std::ranges::max(labels.views[0].motion), 1);
    EXPECT_EQ(std::ranges::max(labels.views[0].ids), 6) << "the water";
    EXPECT_EQ(still_with(showing(Shown::motion_and_id), views, twin_engine(true)).views[0].linear,
              others.views[0].linear);
}

TEST(PassInputs, ARealTimePassGetsMotionThatNoOutputAsksFor) {
    Scene scene = props();
    const View view{scene, looking({3, 2, 5}, {0, 0, 0}), {48, 40}};
    const AddedPass added(showing(Shown::motion_and_id));
    const auto after_move = [&](const std::vector<Output>& outputs) {
        scene.find("ball").set_position({0, 0, 0});
        shared_engine().render_frame(view, unexposed);
        scene.find("ball").set_position({0.3, 0, 0});
        return shared_engine().render_frame(view, unexposed, outputs).views[0];
    };
    const Pictures both = after_move({Output::linear, Output::motion});
    EXPECT_GT(std::ranges::max(both.motion), 1);
    EXPECT_LT(difference(shown_in(after_move({Output::linear}), 0, 2), both.motion).max, 1e-5);
}

TEST(PassInputs, SurfacesHoldTheMaterialAndNothingOnTheBackground) {
    const View view{props(), parallel({0.6, 0, 9}, {0.6, 0, 0}, 8), {33, 33}};
    const std::pair<Shown, std::array<float, 3>> cases[] = {{Shown::base_color, {0.8f, 0.4f, 0.1f}},
                                                            {Shown::surface_normal, {0, 0, 1}},
                                                            {Shown::emission, {3, 0, 0.5f}},
                                                            {Shown::factors, {0.3f, 0.7f, 1}}};
    for (const auto& [shown, expected] : cases) {
        const Pictures pictures = still_with(showing(shown), {&view, 1}, twin_engine(true)).views[0];
        for (std::size_t channel = 0; channel < 3; ++channel) {
            EXPECT_NEAR(linear_at(pictures, 16, 16)[channel] - 16, expected[channel], 0.004) << int(shown);
            EXPECT_EQ(linear_at(pictures, 0, 0)[channel], 16) << int(shown);
        }
    }
}

void expect_chosen_alone(const Frame& shown, const Frame& alone) {
    for (std::size_t view = 0; view < alone.views.size(); ++view) {
        EXPECT_EQ(shown_in(shown.views[view], 0, 1), as_floats(alone.views[view].ids)) << view;
        EXPECT_LT(difference(shown_in(shown.views[view], 1, 1), alone.views[view].depth).max, 1e-4) << view;
        EXPECT_GT(covered_pixels(alone.views[view]), 20) << view;
    }
}

TEST(ChosenEntities, AreDrawnAsInASceneOfTheirOwn) {
    const Scene one = props();
    const Scene other = props();
    Entity gone = props().create();
    const std::vector<View> views = mixed_views(one, other);
    CustomPass pass = showing(Shown::chosen);
    pass.chosen_entities = [&] { return std::vector{one.find("ball"), other.find("crate"), gone, one.find("ball")}; };
    const Frame shown = still_with(pass, views);
    EXPECT_EQ(still_with(pass, views, twin_engine(true)).views[0].linear, shown.views[0].linear);
    const std::vector<std::uint32_t> all_ids = draw(views[0]).ids;

    for (Entity entity : one.roots()) entity.set_visible(entity.name() == "ball");
    for (Entity entity : other.roots()) entity.set_visible(entity.name() == "crate");
    const Frame alone = draw(views);
    expect_chosen_alone(shown, alone);
    EXPECT_GT(std::ranges::count(alone.views[0].ids, 2u), std::ranges::count(all_ids, 2u) + 50)
        << "the wall hides the ball";
}

TEST(ChosenEntities, MayBeTerrainOrScatter) {
    const Scene scene = under_even_sky("1", R"(
        {"name": "ground", "terrain": {"size": [8, 8], "height_range": [-0.5, 0.4], "noise": {"resolution": 17}, "layers": [{}]}},
        {"name": "stones", "scatter": {"size": [4, 4], "density": 1, "genera": [{"shape": {"type": "box", "size": [0.5, 0.5, 0.5]}}]}})");
    const View view{scene, looking({3, 4, 5}, {0, 0, 0}), {48, 40}};
    for (const char* name : {"ground", "stones"}) {
        CustomPass pass = showing(Shown::chosen);
        pass.chosen_entities = [&] { return std::vector{scene.find(name)}; };
        const Pictures shown = still_with(pass, {&view, 1}).views[0];
        const Pictures all = draw(view);
        const float id = std::ranges::max(shown_in(shown, 0, 1));
        EXPECT_EQ(scene.object(std::uint32_t(id)).value().entity, name);
        std::size_t hidden = 0;
        for (std::size_t pixel = 0; pixel < all.ids.size(); ++pixel) {
            const float own = shown.linear[pixel * 4] - 16;
            const float behind = shown.linear[pixel * 4 + 1] - 16 - all.depth[pixel];
            ASSERT_TRUE(float(all.ids[pixel]) == id ? own == id && std::abs(behind) < 1e-4
                                                    : own == 0 || (own == id && behind > -1e-4));
            hidden += own == id && float(all.ids[pixel]) != id;
        }
        EXPECT_GT(hidden, 0) << name;
    }
}

TEST(ChosenEntities, ReachARecordingCallback) {
    const Scene scene = props();
    const View view{scene, looking({3, 2, 5}, {0, 0, 0}), {48, 40}};
    PassContext given;
    const AddedPass added({.name = "record",
                           .point = PassPoint::ldr,
                           .record = [&](const PassContext& context) { given = context; },
                           .reads_normals = true,
                           .reads_surfaces = true,
                           .chosen_entities = [&] { return scene.roots(); }});
    draw(view);
    const auto bytes_a_pixel = [](const PassMemory& memory) { return memory.address != 0 ? memory.size / 48 / 40 : 0; };
    EXPECT_THAT(
        (std::array{bytes_a_pixel(given.normals), bytes_a_pixel(given.motion), bytes_a_pixel(given.ids),
                    bytes_a_pixel(given.surfaces), bytes_a_pixel(given.chosen_ids), bytes_a_pixel(given.chosen_depth)}),
        testing::ElementsAre(12, 0, 0, 48, 4, 4));
    EXPECT_NE(given.chosen_ids.address, given.chosen_depth.address);
}

TEST(PassInputs, AShaderOfTheFirstInterfaceStillRuns) {
    const std::vector<std::uint32_t> spirv{
#include "first_interface.inc"
    };
    const Scene scene = under_even_sky("1", R"({"shape": {"type": "sphere", "size": [3, 3, 3]}})");
    const std::vector<View> views = mixed_views(scene, scene);
    const Pictures plain = draw(views[1], Settings(unexposed).set("lod.error_pixels", 1));
    const CustomPass pass{.name = "first",
                          .spirv = spirv,
                          .parameters = [](const Settings&) { return 2.0f; },
                          .writes_color = true,
                          .reads_depth = true,
                          .buffers = {{"zero", 4}}};
    const Pictures shown = still_with(pass, views).views[1];
    for (std::size_t pixel = 0; pixel < plain.depth.size(); ++pixel) {
        ASSERT_NEAR(shown.linear[pixel * 4], 2 * plain.linear[pixel * 4], 1e-4);
        ASSERT_NEAR(shown.linear[pixel * 4 + 1], plain.depth[pixel], 1e-4);
        ASSERT_EQ(shown.linear[pixel * 4 + 2], 40);
    }
}

TEST(PassInputs, AreRefusedBeforeGeometry) {
    CustomPass pass = showing(Shown::normal);
    pass.point = PassPoint::before_geometry;
    pass.writes_color = false;
    EXPECT_THAT(refusal_of([&] { shared_engine().add_pass(pass); }), testing::HasSubstr("runs before geometry"));
}

}  // namespace
}  // namespace oriel::test::passes
