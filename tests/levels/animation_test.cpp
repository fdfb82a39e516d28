// Attachments, cross-fades, joint masks and keyed values, against closed forms.
#include <glm/gtc/matrix_transform.hpp>

#include "levels/levels.h"
#include "support/gltf/animated.h"

namespace oriel::test {
namespace {

class Animated : public Level {
protected:
    /// "hips" and its child "arm" slide along X: by 1 in the second of "slow", and by 10 in the two of "long". "wave"
    /// holds both at Y = 4.
    Entity add_slider() {
        Gltf file = model_of(make_quad());
        file["/nodes/0/name"] = "hips";
        file["/nodes/0/children"] = {file.add("nodes", {{"name", "arm"}})};
        for (const int node : {0, 1}) {
            add_channel(file, 0, node, "translation", {0, 1}, {0, 0, 0, 1, 0, 0});
            add_channel(file, 1, node, "translation", {0, 2}, {0, 0, 0, 10, 0, 0});
            add_channel(file, 2, node, "translation", {0, 1}, {0, 4, 0, 0, 4, 0});
        }
        file["/animations/0/name"] = "slow";
        file["/animations/1/name"] = "long";
        file["/animations/2/name"] = "wave";
        return scene.create("slider").set_model(Model::load(file.write(folder.path())));
    }

    Vec3 place_at(double seconds, const char* node = "hips") {
        scene.set_time(seconds);
        return scene.find("slider").node_transform(node).position;
    }

    Scene scene;
};

TEST_F(Animated, AnAttachmentFollowsItsJointAndHasItsMotion) {
    Tube{}.file().write(folder.path());
    scene = reloaded(parse(R"({"name": "arm", "model": "model.glb", "position": [0, -1, 0], "children": [
        {"name": "sword", "attach_to": "3", "position": [0, 0.5, 1], "shape": {"size": [0.4, 0.4, 0.001]}, "children": [{"name": "tip", "position": [0, 1, 0]}]}]})"));
    // The elbow turns a quarter turn about Z while the root slides along X.
    const auto elbow_at = [](double seconds) {
        return glm::rotate(glm::translate(dmat4(1), dvec3(0.5 * seconds, 0, 0)), seconds * std::numbers::pi / 2,
                           dvec3(0, 0, 1));
    };
    for (const double seconds : {0.7, 0.2, 0.3}) {
        scene.mark_previous();
        scene.set_time(seconds);
        EXPECT_LT(largest_gap(matrix_of(scene.find("tip").world_matrix()),
                              glm::translate(elbow_at(seconds), dvec3(0, 1.5, 1))),
                  1e-6);
        EXPECT_LT(largest_gap(matrix_of(scene.find("arm").node_matrix("3")), elbow_at(seconds)), 1e-6);
    }
    const dvec3 center = elbow_at(0.3) * dvec4(0, 0.5, 1, 1);
    const dvec3 before = elbow_at(0.2) * dvec4(0, 0.5, 1, 1);
    Camera camera{.projection = Projection::orthographic, .height = 3.3};
    camera.look_at({center.x, center.y, 5}, {center.x, center.y, 0});
    const Pictures pictures = draw({scene, camera, {33, 33}});
    const std::size_t middle = middle_of(pictures);
    ASSERT_EQ(scene.object(pictures.ids[middle]).value().entity, "sword");
    EXPECT_NEAR(pictures.motion[2 * middle], 10 * (center.x - before.x), 0.01);
    EXPECT_NEAR(pictures.motion[2 * middle + 1], -10 * (center.y - before.y), 0.01);

    EXPECT_THAT(refusal(R"({"model": "model.glb", "children": [{"name": "hat", "attach_to": "head"}]})"),
                AllOf(HasSubstr("hat"), HasSubstr("\"head\"")));
    scene.find("arm").remove_geometry();
    EXPECT_THAT(scene.warnings(), testing::ElementsAre(HasSubstr("attach_to")));
    EXPECT_EQ(reloaded(scene).find("sword").world_matrix(), scene.find("sword").world_matrix());
}

TEST_F(Animated, ACrossFadeIsLinearAndMayBeInterrupted) {
    Entity slider = add_slider().play("slow");
    scene.set_time(0.25);
    slider.cross_fade({"long"}, 0.5);
    EXPECT_NEAR(place_at(0.25).x, 0.25, 1e-6);
    EXPECT_NEAR(place_at(0.5).x, (0.5 + 5 * 0.25) / 2, 1e-6);
    slider.cross_fade({"wave"}, 0.25);
    EXPECT_NEAR(place_at(0.5).x, (0.5 + 5 * 0.25) / 2, 1e-6);
    scene = reloaded(scene);
    EXPECT_NEAR(place_at(0.625).x, (0.625 + 5 * 0.375) / 4, 1e-6);
    EXPECT_NEAR(place_at(0.625).y, 2, 1e-6);
    EXPECT_NEAR(place_at(3).x, 0, 1e-6);
    EXPECT_EQ(scene.find("slider").cross_fade({"slow"}, 1).animation().size(), 2);
}

TEST_F(Animated, ClipsInStepShareTheirPhaseWhileItsRateChanges) {
    Entity slider = add_slider().play("slow");
    scene.set_time(5.1);
    slider.cross_fade({.clip = "long", .in_step = true}, 0.4);
    // The rate falls evenly from one round a second to half of one.
    const auto phase_after = [](double seconds) { return 0.1 + seconds - seconds * seconds * 0.625; };
    EXPECT_NEAR(place_at(5.3).x, phase_after(0.2) * (1 + 10) / 2, 1e-5);
    EXPECT_NEAR(place_at(5.9).x, (phase_after(0.4) + 0.2) * 10, 1e-5);
    // New weights take effect without a jump in the phase.
    slider.set_animation(
        {{.clip = "slow", .weight = 0.75, .in_step = true}, {.clip = "long", .weight = 0.25, .in_step = true}});
    EXPECT_NEAR(place_at(6).x, (phase_after(0.4) + 0.2 + 0.0875) * 3.25, 1e-5);
}

TEST_F(Animated, AMaskedClipLiesOverTheOthersOnItsJointsAlone) {
    add_slider().set_animation({{.clip = "wave", .mask = {{"arm", 0.75f}}}, {"slow"}});
    scene = reloaded(scene);
    EXPECT_NEAR(place_at(0.5).x, 0.5, 1e-6);
    EXPECT_EQ(place_at(0.5).y, 0);
    EXPECT_NEAR(place_at(0.5, "arm").x, 0.125, 1e-6);
    EXPECT_NEAR(place_at(0.5, "arm").y, 3, 1e-6);
    EXPECT_THAT(refusal_of([&] { scene.find("slider").set_animation({{.clip = "wave", .mask = {{"leg"}}}}); }),
                HasSubstr("\"leg\""));
}

TEST_F(Animated, AFadeBetweenMaskedClipsLetsNothingUnderThemThrough) {
    Entity slider = add_slider().set_animation({{"long"}, {.clip = "wave", .mask = {{"arm"}}}});
    slider.cross_fade({.clip = "slow", .mask = {{"arm"}}}, 1);
    EXPECT_NEAR(place_at(0.25, "arm").x, 0.25 * 0.25, 1e-6);
    EXPECT_NEAR(place_at(0.25, "arm").y, 0.75 * 4, 1e-6);
}

TEST_F(Animated, FadesThatInterruptEachOtherStayFewAndWhole) {
    Entity slider = add_slider().play("wave");
    for (int frame = 0; frame < 40; ++frame) {
        EXPECT_NEAR(place_at(frame / 60.0).y, 4, 1e-5);
        slider.cross_fade({.clip = "wave", .in_step = true}, 0.3);
    }
    EXPECT_LE(slider.animation().size(), 7u);
}

TEST_F(Animated, AClipThatPlaysOnceJoinsThePresentRound) {
    Entity slider = add_slider().set_animation({{.clip = "slow", .in_step = true}});
    scene.set_time(3.25);
    slider.cross_fade({.clip = "long", .loop = false, .in_step = true}, 0);
    EXPECT_NEAR(place_at(3.75).x, 5, 1e-6);
    EXPECT_NEAR(place_at(9).x, 10, 1e-6);
}

TEST_F(Animated, TracksKeyTransformsWeightsAndLights) {
    Tube{}.file().write(folder.path());
    scene = parse(
        R"({"name": "it", "position": [9, 9, 9], "model": "model.glb", "animation": {}, "light": {"type": "spot", "intensity": 80}, "tracks": [
        {"property": "position", "loop": true, "keys": [{"time": 1, "value": [0, 0, 0]}, {"time": 3, "value": [4, 0, 0]}]},
        {"property": "rotation", "keys": [{"time": 0, "value": [0, 0, 0, 1]}, {"time": 6, "value": [0, -1, 0, 0]}]},
        {"property": "light.intensity", "interpolation": "smooth", "keys": [{"time": 0, "value": 0}, {"time": 6, "value": 32}]},
        {"property": "light.outer_cone", "interpolation": "step", "keys": [{"time": 0, "value": 10}, {"time": 1, "value": 60}]},
        {"property": "weights", "node": "0", "keys": [{"time": 0, "value": [0, 1]}, {"time": 3, "value": [1, 0]}]},
        {"property": "position", "node": "3", "keys": [{"time": 0, "value": [0, 1, 0]}, {"time": 3, "value": [0, 3, 0]}]}]})");
    const std::string keys = scene.find("it").to_json();
    for (Scene each : {scene, reloaded(scene)}) {
        const Entity it = each.find("it").set_position({9, 9, 9});
        EXPECT_EQ(it.bounds().has_value() ? it.transform().position.x : -1, 2);
        each.set_time(1.5);
        EXPECT_EQ(it.transform().position.x, 1);
        EXPECT_NEAR(std::abs(it.transform().rotation.y), std::sin(std::numbers::pi / 8), 1e-9);
        EXPECT_NEAR(it.light().value().intensity, 32 * (3 / 16.0 - 2 / 64.0), 1e-5);
        EXPECT_NEAR(it.light().value().outer_cone_radians, std::numbers::pi / 3, 1e-6);
        EXPECT_EQ(it.morph_weights("0"), (std::vector{0.5f, 0.5f}));
        EXPECT_NEAR(it.node_transform("3").position.y, 2, 1e-9);
    }
    EXPECT_EQ(scene.find("it").to_json(), keys);
    scene.find("it").set_position({7, 0, 0});
    const Scene unkeyed = reloaded(scene);
    EXPECT_EQ(unkeyed.find("it").set("tracks", "[]").transform().position.x, 7);
    EXPECT_EQ(unkeyed.find("it").light().value().intensity, 80);
    scene.find("it").remove_geometry().set_light(std::nullopt);
    EXPECT_EQ(keys_of(reloaded(scene).find("it"))["tracks"].size(), 2);

    EXPECT_THAT(refusal(R"({"tracks": [{"keys": [{"value": [1, 2]}]}]})"),
                HasSubstr("/tracks/0/keys/0/value has 2 numbers"));
    EXPECT_THAT(refusal(R"({"tracks": [{"keys": [{"value": [1, 2, 3]}, {"value": [1, 2, 3]}]}]})"),
                HasSubstr("/keys/1/time"));
    EXPECT_THAT(refusal(R"({"tracks": [{"property": "light.range", "keys": [{"value": 1}]}]})"),
                HasSubstr("needs a \"light\""));
}

TEST_F(Animated, AnAnimationPointerGivesThePictureOfItsValuesAtThatTime) {
    const auto lit_square = [&](double intensity, double height) {
        Gltf file = model_of(make_quad(), {{"pbrMetallicRoughness", {{"metallicFactor", 0}}}});
        file.add_root_node(
            {{"translation", {0, height, 1}}, {"extensions", {{"KHR_lights_punctual", {{"light", 0}}}}}});
        file["/extensions/KHR_lights_punctual/lights/0"] = {{"type", "point"}, {"intensity", intensity}};
        return file;
    };
    Gltf moving = lit_square(1, 0);
    add_channel(moving, 0, 1, "weights", {0, 1}, {0, 8});
    add_channel(moving, 0, 1, "translation", {0, 1}, {0, 0, 1, 0, 2, 1});
    int channel = 0;
    for (const char* pointer : {"/extensions/KHR_lights_punctual/lights/0/intensity", "/nodes/1/translation"}) {
        moving["/animations/0/channels/" + std::to_string(channel++) + "/target"] = {
            {"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", pointer}}}}}};
    }
    moving["/extensionsUsed"] = {"KHR_animation_pointer"};
    bake_model(moving.write(folder.path()), folder / "baked.oriel");
    scene = load(folder / "baked.oriel");
    EXPECT_THAT(scene.warnings(), testing::IsEmpty());
    scene.set_time(0.25);
    EXPECT_TRUE(same_pictures(draw(scene), draw_file(lit_square(2, 0.5).write(folder.path()))));
}

}  // namespace
}  // namespace oriel::test
