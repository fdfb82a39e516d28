// What a camera or a light has of its own: visibility masks and post materials.
#include "effects/twin_engines.h"
#include "levels/levels.h"

namespace oriel::test {
namespace {

class Masks : public Level {
protected:
    static View view_of(const Scene& scene, std::uint32_t mask = all_visibility_layers) {
        return {scene, Camera{.visibility_mask = mask}.look_at({0, 2, 5}, {0, 0, 0}), {40, 32}};
    }

    static Settings unshadowed() { return one_sample().set("shadows.enabled", false); }

    /// Only these are drawn in every mode, since each further kind of path-tracing shader is slow to compile.
    static bool is_mesh(std::string_view keys) { return keys.starts_with("\"shape\""); }

    /// Each takes other passes: the GBuffer's, the fused ones, and the path tracer's.
    const std::array<Settings, 3> modes = {
        unshadowed(), unshadowed().set("gtao.enabled", false).set("ssr.enabled", false),
        one_sample().set("lighting.mode", "paths").set("lighting.max_bounces", 1).set("lighting.denoise", false)};
};

TEST_F(Masks, ACameraShowsTheTwinThatLacksWhatItLeavesOut) {
    const std::string stage = R"({"position": [0, -1, 0], "shape": {"size": [6, 0.1, 6]}, "visibility_layers": 3,
        "material": {"unlit": true, "base_color": [0.2, 0.5, 0.2]}})";
    const Pictures expected = draw(view_of(parse(stage)), unshadowed());
    for (const char* thing :
         {R"("shape": {})", R"("shape": {}, "material": {"blending": "alpha", "opacity": 0.5})",
          R"("scatter": {"size": [2, 2], "genera": [{"shape": {}}]})", R"("water": {"size": [3, 3]})",
          R"("particles": {"bursts": [{"count": 9}], "size": [1, 1]})", R"("fog": {"size": [3, 3, 3], "density": 1})",
          R"("text": {"text": "Mill", "size": 1})"}) {
        SCOPED_TRACE(thing);
        Scene scene = parse(stage + R"(, {"visibility_layers": 4, )" + thing + "}");
        scene.set_time(0.1);
        const std::array views = {view_of(scene, 2), view_of(scene, 6)};
        const Frame frame = draw(views, unshadowed());
        EXPECT_LE(difference(frame.views[0].display, expected.display).max, 1);
        EXPECT_EQ(frame.views[0].ids, expected.ids);
        EXPECT_GT(difference(frame.views[1].display, expected.display).mean, 0.1);
        if (is_mesh(thing)) {
            EXPECT_LE(difference(draw(view_of(scene, 2), modes[2]).display, expected.display).max, 2);
        }
        scene.roots()[1].set_visibility_layers(2);
        EXPECT_TRUE(same_pictures(draw(view_of(scene, 2), unshadowed()), frame.views[1]));
    }
}

TEST_F(Masks, WhatACameraLeavesOutStillCastsItsShadow) {
    const Scene scene = parse(R"({"shape": {"type": "plane", "size": [9, 1, 9]}},
        {"position": [0, 1, 0], "shape": {}, "visibility_layers": 2},
        {"position": [0, 9, 0], "look_at": [0, 0, 0], "light": {"type": "directional", "intensity": 9}})");
    for (const Settings& settings : {one_sample(), modes[2]}) {
        const Pictures pictures = draw(view_of(scene, 1), settings);
        const std::size_t middle = middle_of(pictures);
        EXPECT_EQ(pictures.ids[middle], 1u);
        EXPECT_LT(pictures.linear[4 * middle], 0.5 * pictures.linear[4 * (middle + 12)]);
    }
}

TEST_F(Masks, ALightShinesOnlyOnItsLayers) {
    const auto make = [&](const std::string& thing, const std::string& lamp) {
        Scene scene = parse(R"({"position": [-1.5, 0, 0], "visibility_layers": 2, )" + thing +
                            R"(}, {"position": [1.5, 0, 0], )" + thing +
                            R"(}, {"position": [0, 3, 1], "light": {"radius": 0.5, )" + lamp + "}}");
        scene.update(R"({"environment": {"intensity": 0}})");
        scene.set_time(0.1);
        return scene;
    };
    // The left half of the picture, or the right.
    const auto half = [](const Pictures& pictures, std::size_t side) {
        std::vector<float> red;
        for (std::size_t pixel = 0; pixel < pictures.ids.size(); ++pixel) {
            if (pixel % 40 / 20 == side) red.push_back(pictures.linear[4 * pixel]);
        }
        return red;
    };
    for (const std::string thing :
         {R"("shape": {"type": "plane", "size": [2, 1, 2]}, "material": {"roughness": 0.3})",
          R"("shape": {"type": "plane", "size": [2, 1, 2]}, "material": {"blending": "alpha", "opacity": 0.8})",
          R"("water": {"size": [2, 2], "depth": 0.01, "foam": 0, "wind_speed": 9})",
          R"("particles": {"bursts": [{"count": 9}], "size": [1, 1], "speed": [0, 0], "lit": true})"}) {
        const Scene masked = reloaded(make(thing, R"("intensity": 20, "visibility_mask": 2)"));
        const Scene lit = make(thing, R"("intensity": 20)");
        for (const Settings& settings : std::span(modes).first(is_mesh(thing) ? modes.size() : 1)) {
            SCOPED_TRACE(thing + " in mode " + std::to_string(&settings - modes.data()));
            const Pictures found = draw(view_of(masked), settings);
            const Pictures expected = draw(view_of(lit), settings);
            EXPECT_GT(std::ranges::max(half(expected, 1)), 0);
            EXPECT_EQ(std::ranges::max(half(found, 1)), 0);
            EXPECT_LT(difference(half(found, 0), half(expected, 0)).max, 1e-4);
        }
    }
    const View view = view_of(make(R"("shape": {})", R"("visibility_mask": 2)"), 2);
    for (const Settings& settings : modes)
        EXPECT_TRUE(same_pictures(draw_paranoid(view, settings), draw(view, settings)));
}

TEST_F(Masks, ACamerasPostMaterialsAreThoseOfTheSettingsForItAlone) {
    const std::string materials =
        Json::array({{{"graph", std::filesystem::absolute("examples/graphs/ink.json")}}}).dump();
    const Scene scene = reloaded(parse(R"({"shape": {}}, {"name": "plain", "position": [1, 1, 4], "camera": {}},
        {"name": "inked", "position": [1, 1, 4], "camera": {"post_materials": )" +
                                       materials + "}}"));
    const std::array views = {View{scene, scene.camera("inked"), {32, 32}},
                              View{scene, scene.camera("plain"), {32, 32}}};
    const Frame frame = draw(views);
    EXPECT_TRUE(same_pictures(frame.views[0], draw(views[1], one_sample().set("post.materials", materials))));
    EXPECT_TRUE(same_pictures(frame.views[1], draw(views[1])));
    EXPECT_FALSE(same_pictures(frame.views[0], frame.views[1]));
}

}  // namespace
}  // namespace oriel::test
