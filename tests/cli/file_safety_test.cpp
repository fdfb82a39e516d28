// What the program may read, write over and print.
#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "cli/textured_model.h"

namespace oriel::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

using FileSafety = Program;

TEST_F(FileSafety, NoOutputReplacesAFileThatWasRead) {
    folder.write("chair.gltf", textured_model("chair02.png"));
    folder.write("chair02.png", red_png);
    fs::create_symlink("chair02.png", folder / "link.png");
    fs::create_symlink("chair02.png", folder / "link.oriel");
    fs::create_directory_symlink(".", folder / "here");
    for (const char* command : {"render chair.gltf -o chair02.png", "render chair.gltf -o link.png",
                                "render chair.gltf -o here/chair02.png", "render chair.gltf --stats chair02.png",
                                "render chair.gltf --until 1 -o 'chair##.png'", "bake chair.gltf -o link.oriel"}) {
        EXPECT_EQ(run(command), 1) << command;
        EXPECT_THAT(errors, HasSubstr("read")) << command;
        EXPECT_THAT(errors, Not(HasSubstr("device: "))) << "it is refused before any drawing";
        ASSERT_EQ(read_text(folder / "chair02.png"), red_png) << command;
    }
    EXPECT_FALSE(fs::exists(folder / "chair00.png"));
}

TEST_F(FileSafety, NoOutputReplacesTheCameraPathOrATableThatASettingNames) {
    const std::string path = R"({"keys": [{"time": 1, "eye": [0, 0, 5], "target": [0, 0, 0]}]})";
    folder.write("path.json", path);
    fs::create_symlink("path.json", folder / "07.png");
    EXPECT_EQ(render("--camera-path path.json -o '##.png'"), 1);
    EXPECT_THAT(errors, HasSubstr("07.png: is the camera path"));
    EXPECT_EQ(read_text(folder / "path.json"), path);

    const std::string table = "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n";
    folder.write("look.cube", table);
    EXPECT_EQ(render("--set grade.lut=look.cube -o c.png --stats look.cube"), 1);
    EXPECT_EQ(read_text(folder / "look.cube"), table);
}

TEST_F(FileSafety, AModelReadsOutsideItsFolderOnlyWhereThatIsAllowed) {
    folder.write("textures/red.png", red_png);
    folder.write("other/empty");
    folder.write("models/chair.gltf", textured_model("../textures/red.png"));
    for (const std::string command : {"info", "bake", "render"}) {
        EXPECT_EQ(run(command + " models/chair.gltf --allow other"), 1) << command;
        EXPECT_THAT(errors, HasSubstr("--allow"));
    }
    EXPECT_EQ(run("info models/chair.gltf --allow textures --confine models"), 1);
    ASSERT_EQ(run("info --allow textures models/chair.gltf --allow other --json"), 0) << errors;
    EXPECT_EQ(json::parse(out).at("textures"), 1);
    EXPECT_EQ(run("bake models/chair.gltf --allow other --allow textures"), 0) << errors;
    ASSERT_EQ(run_on_device(
                  "render models/chair.gltf --allow textures --size 1x1 --eye 0.2,0.2,0.1 --target 0.2,0.2,0 -o c.npy"),
              0)
        << errors;
    EXPECT_THAT(read_npy<float>("c.npy", "(1, 1, 4)"), testing::ElementsAre(testing::FloatNear(1, 1e-3f), 0, 0, 1));
}

TEST_F(FileSafety, ConfinementLeavesAloneTheSkyThatTheUserNames) {
    folder.write("in/a.json", "{}");
    folder.write("two.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x82\x80\x80\x80\x82");
    ASSERT_EQ(run_on_device("render in/a.json --confine in --env two.hdr --size 1x1 -o c.npy"), 0) << errors;
    EXPECT_NEAR(read_npy<float>("c.npy", "(1, 1, 4)").at(0), 2, 0.02);
}

TEST_F(FileSafety, NoNameReachesTheTerminalRaw) {
    // It clears the screen, starts a line of its own, and holds the one-character form of ESC [.
    const std::string name = "a\x1b[2J\nforged\xc2\x9b";
    json model = json::parse(textured_model(""));
    model["images"][0]["uri"] = name + ".png";
    model["nodes"] = {{{"mesh", 0}, {"name", name}}, {{"camera", 0}, {"name", name}}};
    model["scenes"][0]["nodes"] = {0, 1};
    model["cameras"] = {{{"name", name}, {"type", "perspective"}, {"perspective", {{"yfov", 1}, {"znear", 1}}}}};
    model["extensions"]["KHR_materials_variants"]["variants"] = {{{"name", name}}};
    model["accessors"].push_back(
        json::parse(R"({"bufferView": 0, "componentType": 5126, "count": 1, "type": "SCALAR"})"));
    model["accessors"].push_back(
        json::parse(R"({"bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC3"})"));
    model["animations"] = json::parse(R"([{"samplers": [{"input": 2, "output": 3}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
    model["animations"][0]["name"] = name;
    folder.write(name + ".gltf", model.dump());

    const std::string file = " '" + name + ".gltf'";
    const std::string absent_folder = file + " -o '" + name + "/a.png'";
    const std::string picture = file + " --size 1x1 -o '" + name + ".exr' --validate --device " + test_device();
    for (const auto& [command, status] : {std::pair("info" + file, 0),
                                          {"info --ids" + file, 0},
                                          {"info --json" + file, 0},
                                          {"bake" + file, 0},
                                          {"render" + picture, 0},
                                          {"render --clip absent" + file, 1},
                                          {"render" + absent_folder, 1},
                                          {"info a.glb" + file, 2}}) {
        EXPECT_EQ(run(command), status) << errors;
        EXPECT_THAT(out + errors, HasSubstr("forged"));
        for (const char* raw : {"\x1b", "\nforged", "\xc2\x9b"}) EXPECT_THAT(out + errors, Not(HasSubstr(raw)));
    }
}

TEST_F(FileSafety, AFileThatIsNoCameraPathIsNotQuoted) {
    for (const char* text :
         {"\"secret", "[\"secret\" 1]", R"({"secret": 1})", R"({"format": "secret"})", "31337e999"}) {
        folder.write("private", text);
        EXPECT_EQ(render("--camera-path private"), 1);
        EXPECT_THAT(errors, testing::AllOf(HasSubstr("private: "), Not(HasSubstr("secret")), Not(HasSubstr("31337"))));
    }
}

}  // namespace
}  // namespace oriel::test
