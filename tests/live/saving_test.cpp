// Saving live scenes, and users' field tables.
#include <gmock/gmock.h>

#include "live/shapes.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

void declare_tables() {
    static const bool declared = [] {
        register_settings("wind", "Moving air",
                          {{.name = "speed", .initial = 2.5, .min = 0, .max = 50, .unit = "m/s", .help = "How fast"},
                           {.name = "mood", .initial = "calm", .choices = {"calm", "gusty"}}});
        register_component("health", "What it can take",
                           {{.name = "points", .initial = 100, .min = 0},
                            {.name = "note", .initial = ""},
                            {.name = "weak_spot", .initial = std::vector{0.0, 1.0, 0.0}},
                            {.name = "mortal", .initial = true}});
        return true;
    }();
    ASSERT_TRUE(declared);
}

TEST(Saving, ASceneBuiltInCodeLoadsAsTheSamePictureFromAnotherFolder) {
    Scene scene;
    const Texture stripes = Texture::create({2, 1}, {255, 0, 0, 255, 0, 0, 255, 0}, {.mips = false});
    const Material cut = Material::create(
        {.alpha_cutoff = 0.5f, .base_color_texture = {.texture = stripes, .filter = Filter::nearest, .scale = {3, 1}}});
    const Entity group = scene.create("grüppe").set_transform({{0.1, 0.2, 0}, turn_about_y(0.3), {1, -1, 1}});
    scene.create("card").set_mesh(Mesh::create(square()), cut).set_parent(group);
    scene.create().set_mesh(Mesh::sphere(0.3, 12), flat_color({0.1f, 0.7f, 0})).set_copies({{{1, 1, 1}}, {{-1, 1, 1}}});
    scene.create().set_mesh(Mesh::box()).set_position({1, -1, 1}).set_parameters({{1, 0.3f, 0}, {0, 0, 0.2f}});
    scene.create("hidden").set_mesh(Mesh::box({9, 9, 9})).set_visible(false).set_casts_shadows(false);
    scene.create().set_position({0, 0, 3}).set_light(Light{.type = LightType::spot, .intensity = 9, .range = 8});
    scene.create("fill").set_position({1, 3, 2}).set_light(Light{.intensity = 9, .casts_shadows = false});
    scene.create("eye").set_position({1, 0, 6}).look_at({0, 0, 0}).set_camera(Camera{});
    scene.set_settings(one_sample().set("tonemap.operator", "agx"));

    const ScratchFolder folder;
    std::filesystem::create_directory(folder / "first");
    scene.save(folder / "first/my scène.JSON");
    std::filesystem::rename(folder / "first", folder / "second");
    const Scene again = load(folder / "second/my scène.JSON");
    const Pictures expected = draw(scene);
    EXPECT_GT(covered_pixels(expected), 500);
    EXPECT_TRUE(same_pictures(draw(again), expected));
    EXPECT_EQ(again.find("card").parent().value().name(), "grüppe");
    EXPECT_FALSE(again.find("hidden").casts_shadows());
    EXPECT_FALSE(again.find("fill").light().value().casts_shadows);

    again.save(folder / "elsewhere.json");
    std::filesystem::remove_all(folder / "second");
    EXPECT_TRUE(same_pictures(draw(load(folder / "elsewhere.json")), expected));
}

TEST(Saving, TheExampleIsSavedAsItWasLoaded) {
    const ScratchFolder folder;
    const Scene scene = load("examples/still-life.json");
    scene.save(folder / "a.json");
    const Scene again = load(folder / "a.json");
    again.save(folder / "b.json");
    EXPECT_EQ(read_text(folder / "a.json"), read_text(folder / "b.json"));
    EXPECT_TRUE(same_pictures(draw(again), draw(scene)));
}

TEST(Saving, WhatAFileCannotHoldIsRefusedAndTheOldFileStays) {
    const ScratchFolder folder;
    const auto file = folder.write("a.json", "{}");
    Scene scene;
    Entity screen = scene.create("screen");
    screen.set_mesh(Mesh::create(square()), Material::create({.emissive_texture = {Texture::capture({4, 4})}}));
    EXPECT_THAT(refusal_of([&] { scene.save(file); }), HasSubstr("\"screen\" shows a capture texture"));
    screen.remove_geometry().set_name("caf\xe9");
    EXPECT_THAT(refusal_of([&] { scene.save(file); }), HasSubstr("not UTF-8"));
    screen.set_name("screen");
    for (int depth = 0; depth < 200; ++depth) screen = scene.create().set_parent(screen);
    EXPECT_THAT(refusal_of([&] { scene.save(file); }), HasSubstr("levels deep"));
    EXPECT_THAT(refusal_of([&] { Scene().save(folder / "a.glb"); }), HasSubstr("must end in .json"));
    EXPECT_EQ(read_text(file), "{}");
    EXPECT_FALSE(std::filesystem::exists(folder / "a.assets"));
}

TEST(UserFields, AreCheckedSavedAndListedLikeBuiltInOnes) {
    declare_tables();
    Scene scene;
    scene.set_settings(Settings().set("wind.speed", 7.25));
    Entity hero = scene.create("hero").set("health.points", 80).set("health.note", "\"${x}\" é\n");
    scene.create("extra").add_component("health");
    scene.create("rock");
    EXPECT_THAT(refusal_of([&] { hero.set("health.points", 0.5); }), HasSubstr("must be a whole number from 0"));
    EXPECT_THAT(refusal_of([&] { hero.set("helth.points", 1); }), HasSubstr("did you mean \"health\""));
    EXPECT_THAT(refusal_of([] { Settings().set("wind.mood", "wild"); }), HasSubstr("one of calm, gusty"));
    EXPECT_THAT(refusal_of([] { Scene::parse(R"({"entities": [{"health": {"weak_spot": [1]}}]})"); }),
                HasSubstr("/entities/0/health/weak_spot is [1], but must be 3 numbers"));

    const ScratchFolder folder;
    scene.save(folder / "a.json");
    const Scene again = load(folder / "a.json");
    EXPECT_EQ(again.settings().get("wind.speed"), "7.25");
    EXPECT_EQ(again.settings().get("wind.mood"), "calm");
    EXPECT_EQ(again.find("hero").get("health.points"), "80");
    EXPECT_EQ(again.find("hero").get("health.note"), "\"${x}\" é\n");
    EXPECT_EQ(again.find("extra").get("health.weak_spot"), "[0,1,0]");
    EXPECT_FALSE(again.find("rock").has_component("health"));
    EXPECT_FALSE(hero.remove_component("health").has_component("health"));

    EXPECT_THAT(Settings::paths(), testing::Contains("wind.speed"));
    EXPECT_THAT(Settings::reference(), HasSubstr("| `speed` | a number from 0 to 50 | `2.5` | How fast (m/s) |"));
    EXPECT_THAT(Scene::schema(), AllOf(HasSubstr("\"gusty\""), HasSubstr("\"weak_spot\"")));
}

TEST(UserFields, SenselessDeclarationsAreRefusedAndLeaveNoTrace) {
    declare_tables();
    const std::string before = Scene::schema();
    for (const auto& [name, field, message] : std::vector<std::tuple<const char*, FieldDescription, const char*>>{
             {"light", {"a", 1}, "\"light\" is taken"},
             {"health", {"a", 1}, "\"health\" is taken"},
             {"My.Thing", {"a", 1}, "must be made of"},
             {"thing", {"", 1}, "must be made of"},
             {"thing", {.name = "a", .initial = 5, .max = 3}, "the default of a is 5"},
             {"thing", {.name = "a", .initial = "x", .choices = {"y"}}, "one of its choices"}}) {
        EXPECT_THAT(refusal_of([&] { register_component(name, "", {field}); }), HasSubstr(message));
    }
    EXPECT_EQ(Scene::schema(), before);
}

}  // namespace
}  // namespace oriel::test
