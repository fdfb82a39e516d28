// What the stock program makes of models, and of a host's scenes.
#include "cli/program.h"

#include <oriel/fields.h>
#include <oriel/scatter_modifiers.h>

#include "levels/levels.h"

namespace oriel::test {
namespace {

using StockProgram = Program;

TEST_F(StockProgram, InfoListsNodesMaterialsAndVertices) {
    Gltf file;
    file.name = "door.glb";
    const Json paint = {{"name", "paint"}, {"pbrMetallicRoughness", {{"roughnessFactor", 0.25}}}};
    file.add_root_node({{"name", "frame"}, {"children", {1}}});
    file.add("nodes", {{"name", "leaf\x1b"}, {"mesh", file.add_mesh(make_quad(), paint)}});
    file.write(folder.path());

    ASSERT_EQ(run("info door.glb --nodes"), 0) << errors;
    EXPECT_THAT(out, HasSubstr("\n  frame\n    leaf\\x1b (2 triangles of paint)\n"));
    ASSERT_EQ(run("info door.glb --materials"), 0) << errors;
    EXPECT_THAT(out, HasSubstr("paint: base_color 1,1,1; metallic 1; roughness 0.25\n"));
    ASSERT_EQ(run("info door.glb --vertices 1"), 0) << errors;
    EXPECT_EQ(std::ranges::count(out, '\n'), 1 + 6);
    ASSERT_EQ(run("info door.glb --json"), 0) << errors;
    EXPECT_EQ(Json::parse(out)["models"][0]["nodes"][1]["parent"], 0);
    EXPECT_NE(run("info door.glb --vertices knob"), 0);
    EXPECT_THAT(errors, AllOf(HasSubstr("knob"), HasSubstr("frame")));
}

TEST_F(StockProgram, ASequenceLastsAsLongAsTheTracksAndFollowsAKeyedCamera) {
    folder.write("dolly.json", R"({"entities": [{"shape": {}}, {"camera": {},
        "tracks": [{"keys": [{"value": [0, 0, 2.5]}, {"time": 1, "value": [0, 0, 4.5]}]}]}]})");
    ASSERT_EQ(run_on_device("render dolly.json --size 1x1 --fps 2 --depth '##.npy'"), 0) << errors;
    EXPECT_THAT(read_npy<float>("00.npy", "(1, 1)"), testing::ElementsAre(testing::FloatNear(2, 1e-4)));
    EXPECT_THAT(read_npy<float>("01.npy", "(1, 1)"), testing::ElementsAre(testing::FloatNear(3, 1e-4)));
    EXPECT_FALSE(std::filesystem::exists(folder / "02.npy"));
}

TEST_F(StockProgram, ItTakesAHostsKeysFromTheSchemaThatIsSavedWithTheScene) {
    register_settings("tide", "The sea's rise", {{.name = "height", .initial = 2.5, .min = 0, .unit = "m"}});
    register_component(
        "loot", "What it drops",
        {{.name = "coins", .initial = 1, .max = 99}, {.name = "kind", .initial = "gem", .choices = {"gem", "key"}}});
    register_modifier("none_left", "Clips all", {{.name = "step", .initial = 1.0}},
                      [](ScatterCandidates& batch, const ModifierSettings&) { std::ranges::fill(batch.keep, 0); });
    Scene::parse(
        R"({"settings": {"tide": {"height": 4}}, "entities": [{"shape": {}, "loot": {"coins": 7, "kind": "key"}},
        {"scatter": {"size": [4, 4], "genera": [{"shape": {}}], "modifiers": [{"none_left": {"step": 2}}]}}]})")
        .save(folder / "level.json");

    EXPECT_EQ(run_on_device("render level.json --size 16x16 --set tide.height=1 -o level.png"), 0) << errors;
    EXPECT_THAT(errors, HasSubstr("none_left"));
    EXPECT_NE(run_on_device("render level.json --set tide.height=-1 -o level.png"), 0);
    EXPECT_THAT(errors, HasSubstr("tide.height"));

    Json edited = Json::parse(read_text(folder / "level.json"));
    edited["entities"][0]["loot"]["coins"] = 100;
    folder.write("greedy.json", edited.dump());
    EXPECT_NE(run("info greedy.json"), 0);
    EXPECT_THAT(errors, AllOf(HasSubstr("loot"), HasSubstr("coins"), HasSubstr("99")));
    edited.erase("$schema");
    folder.write("unnamed.json", edited.dump());
    EXPECT_NE(run("info unnamed.json"), 0);
    EXPECT_THAT(errors, HasSubstr("tide"));
}

}  // namespace
}  // namespace oriel::test
