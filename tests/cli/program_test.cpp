// The shipped program, run as a user runs it.
#include "cli/program.h"

#include <nlohmann/json.hpp>

namespace oriel::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Program, RenderWritesEveryOutputFromTheFirstCamera) {
    ASSERT_EQ(render("-o c.NPY -o c.png --depth d.npy --normal n.npy --ids i.npy --set environment.background=false"),
              0)
        << errors;
    EXPECT_THAT(errors, HasSubstr("device: "));
    EXPECT_EQ(out, "");
    EXPECT_THAT(read_text(folder / "c.png"), StartsWith("\x89PNG"));
    const std::vector<float> color = read_npy<float>("c.NPY", "(21, 33, 4)");
    EXPECT_EQ(color.at(middle * 4 + 3), 1);
    EXPECT_EQ(color.at(3), 0);
    EXPECT_NEAR(read_npy<float>("d.npy", "(21, 33)").at(middle), 2.5, 1e-4);
    EXPECT_NEAR(read_npy<float>("n.npy", "(21, 33, 3)").at(middle * 3 + 2), 1, 1e-3);
    EXPECT_EQ(read_npy<std::uint32_t>("i.npy", "(21, 33)").at(middle), 1);
}

TEST_F(Program, ADepthPngReachesAsFarAsItsUnitAllows) {
    // The nearest face is 2.5 m away.
    EXPECT_EQ(render("--depth d.png --depth-unit 0.00001"), 1);
    EXPECT_THAT(errors, HasSubstr("ends at 0.65535; raise the depth unit"));
    EXPECT_FALSE(fs::exists(folder / "d.png"));
    ASSERT_EQ(render("--depth d.png --depth-unit 0.0001"), 0) << errors;
    constexpr std::size_t bit_depth_offset = 24;
    EXPECT_EQ(read_text(folder / "d.png").at(bit_depth_offset), 16);
}

TEST_F(Program, CameraFlagsPlaceTheCamera) {
    ASSERT_EQ(render("--camera far --depth d.npy"), 0) << errors;
    EXPECT_NEAR(read_npy<float>("d.npy", "(21, 33)").at(middle), 9.5, 1e-4);

    // From 1 m away, a face 1 m wide fills half the height of a 90 degree view: 10.5 pixels, over 11 centres.
    ASSERT_EQ(render("--eye -1.5,0,0 --target 0,0,0 --fov 90 --depth d.npy"), 0) << errors;
    const std::vector<float> depth = read_npy<float>("d.npy", "(21, 33)");
    EXPECT_EQ(std::ranges::count_if(depth, [](float metres) { return std::abs(metres - 1) < 1e-4; }), 11 * 11);
}

TEST_F(Program, AnEnvironmentFileBecomesTheBackground) {
    folder.write("two.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x82\x80\x80\x80\x82");
    ASSERT_EQ(render("--env two.hdr -o c.npy"), 0) << errors;
    EXPECT_NEAR(read_npy<float>("c.npy", "(21, 33, 4)").at(0), 2, 0.02);
}

TEST_F(Program, TheSunStandsWhereItsFlagSays) {
    folder.write("dark.json", R"({"environment": {"intensity": 0}, "entities": [{"shape": {}}]})");
    const auto brightness = [&](const std::string& flags) {
        EXPECT_EQ(run_on_device("render dark.json --size 1x1 --fov 1 --set antialiasing.samples=1 -o c.npy " + flags),
                  0)
            << errors;
        return read_npy<float>("c.npy", "(1, 1, 4)").at(0);
    };
    // Of the face toward +X, by Lambert's law.
    const float full = brightness("--eye 3,0,0 --sun 0,90");
    EXPECT_GT(full, 0.5);
    EXPECT_NEAR(brightness("--eye 3,0,0 --sun 45,135") / full, 0.5, 0.08);

    EXPECT_EQ(brightness("--eye 3,0,0 --set atmosphere.enabled=true"), 0);
    EXPECT_THAT(errors, HasSubstr("needs a directional light"));
    EXPECT_EQ(run("render dark.json --sun 91,0"), 2);
}

TEST_F(Program, TheExampleGivesTheSamePngOnEveryRun) {
    const std::string command = "render '" + fs::absolute("examples/still-life.json").string() + "' --size 48x27";
    ASSERT_EQ(run_on_device(command), 0) << errors;
    ASSERT_EQ(run_on_device(command + " -o again.png"), 0) << errors;
    EXPECT_THAT(read_text(folder / "render.png"), StartsWith("\x89PNG"));
    EXPECT_EQ(read_text(folder / "render.png"), read_text(folder / "again.png"));
}

TEST_F(Program, StatisticsHoldTheDocumentedKeys) {
    ASSERT_EQ(render("--frames 3 --stats s.json"), 0) << errors;
    const json statistics = json::parse(read_text(folder / "s.json"));
    for (const char* key : {"gpu_ms", "cpu_ms", "gpu_memory_bytes", "triangles_rasterized"}) {
        EXPECT_GT(statistics.at(key).get<double>(), 0) << key;
    }
    EXPECT_THAT(errors, HasSubstr(statistics.at("device").get<std::string>()));
    EXPECT_EQ(statistics.at("triangles_in_scene"), 12);
    for (const char* key : {"name", "stage", "gpu_ms"}) EXPECT_TRUE(statistics.at("passes").at(0).contains(key));
}

TEST_F(Program, TheStatisticsOfAStillHoldItsExposureAndItsErrors) {
    const auto statistics = [&](const std::string& flags) {
        EXPECT_EQ(render("--stats - --set exposure.auto=false --set exposure.scale=3 " + flags), 0) << errors;
        return json::parse(out);
    };
    const json colour = statistics("-o c.png --set lighting.mode=direct");
    EXPECT_EQ(colour.at("exposure"), 3);
    EXPECT_GT(colour.at("mesh_error_pixels"), 0);
    const json labelled = statistics("--depth d.npy");
    EXPECT_EQ(labelled.at("mesh_error_pixels"), 0);
    const json chosen = statistics("--depth d.npy --set lod.error_pixels=2");
    EXPECT_EQ(chosen.at("lod_error_pixels"), 2);
    EXPECT_EQ(chosen.at("mesh_error_pixels"), 2);
}

TEST_F(Program, AWideCameraKeepsItsWidthUnlessTheFieldOfViewIsGiven) {
    folder.write("wide.json", R"({"entities": [{"shape": {}},
        {"position": [0, 0, 1.5], "camera": {"fov": 90, "aspect_ratio": 2}}]})");
    const auto covered = [&](const std::string& flags) {
        EXPECT_EQ(run_on_device("render wide.json --size 16x16 --ids i.npy " + flags), 0) << errors;
        return std::ranges::count(read_npy<std::uint32_t>("i.npy", "(16, 16)"), 1u);
    };
    // The face is 1 m wide and 1 m away, where the camera's frame is 4 m wide and 2 m high.
    EXPECT_EQ(covered(""), 4 * 4);
    EXPECT_EQ(covered("--fov 90"), 8 * 8);
}

TEST_F(Program, BadUsageExitsWithTwoAndNamesTheMistake) {
    for (const auto& [arguments, message] : {std::pair{"", "render"},
                                             {"paint", "paint"},
                                             {"render", "scene is required"},
                                             {"render a.glb --size 0x5", "--size"},
                                             {"render a.glb --size 99999999999x5", "--size"},
                                             {"render a.glb --eye 1,2", "--eye"},
                                             {"render a.glb --target 1,2,nan", "--target"},
                                             {"render a.glb --fov 180", "--fov"},
                                             {"render a.glb --frames 0", "--frames"},
                                             {"render a.glb -o a.gif", ".png, .jpg, .exr or .npy"},
                                             {"render a.glb -o a.exr -o a.npy", "the same picture"},
                                             {"render a.glb --env ''", "--env"},
                                             {"render a.glb --allow ''", "--allow: the folder's name is empty"},
                                             {"info a.glb --allow absent", "absent is not a folder"},
                                             {"bake a.glb --confine ''", "--confine: the folder's name is empty"},
                                             {"edit --confine ''", "--confine: the folder's name is empty"},
                                             {"edit --allow ''", "--allow: the folder's name is empty"},
                                             {"render a.glb --normal a.png", ".exr or .npy"},
                                             {"render a.glb --depth a.png --depth-unit 0", "above 0"},
                                             {"render a.glb --set lod", "PATH=VALUE"},
                                             {"render a.glb --set tonemap.operater=agx", "\"tonemap.operator\"?"},
                                             {"render a.glb --set raster.mode=fast", "auto, compute"},
                                             {"bench teapot", "spheres"}}) {
        EXPECT_EQ(run(arguments), 2) << arguments;
        EXPECT_THAT(errors, HasSubstr(message));
    }
    EXPECT_EQ(run("render --help"), 0);
    EXPECT_THAT(out, HasSubstr("--depth"));
}

TEST_F(Program, BadInputExitsWithOneAndWritesNothing) {
    folder.write("typo.json", R"({"entites": []})");
    folder.write("in/a.json", R"({"environment": {"file": "../typo.json"}})");
    for (const auto& [arguments, message] : {std::pair{"render absent.glb", "absent.glb"},
                                             {"render typo.json", "typo.json: /entites is an unknown key"},
                                             {"render 'a scène.json' --camera mian", "did you mean \"main\"?"},
                                             {"render 'a scène.json' --env absent.hdr", "absent.hdr"},
                                             {"render 'a scène.json' --device 99", "99"},
                                             {"render in/a.json --confine in", "outside"},
                                             {"render absent.glb -o no/a.png", "the folder no does not exist"},
                                             {"render absent.glb --depth a.npy --ids ./a.npy", "named twice"},
                                             {"render typo.json --stats typo.json", "named twice"},
                                             {"bench room", "--data"}}) {
        EXPECT_EQ(run(arguments), 1) << arguments;
        EXPECT_THAT(errors, HasSubstr(message));
    }
    EXPECT_FALSE(fs::exists(folder / "render.png"));
}

TEST_F(Program, InfoCountsTheSceneAndListsItsIds) {
    ASSERT_EQ(run("info 'a scène.json'"), 0);
    EXPECT_THAT(out, HasSubstr("triangles  12\n"));
    ASSERT_EQ(run("info 'a scène.json' --json"), 0);
    EXPECT_EQ(json::parse(out).at("cameras"), (json{"main", "far"}));
    EXPECT_EQ(json::parse(out).at("bounds").at("max"), (json{0.5, 0.5, 0.5}));
    folder.write("land.json", R"({"entities": [{"terrain": {"noise": {"resolution": 17}}}]})");
    ASSERT_EQ(run("info land.json --json"), 0) << errors;
    EXPECT_EQ(json::parse(out).at("terrains"), json::parse("[[17, 17]]"));
    ASSERT_EQ(run("info 'a scène.json' --ids"), 0);
    EXPECT_EQ(out, "id,entity,node,copy,node_copy\n1,\"a \"\"box\"\"\",\"\",0,0\n");
}

TEST_F(Program, ABakedModelDrawsAsItsSourceDoesAndIsRefusedOnceDamaged) {
    folder.write("in/triangle.gltf",
                 R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "buffers": [{"byteLength": 36,
                     "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
    ASSERT_EQ(run("bake in/triangle.gltf"), 0) << errors;
    ASSERT_EQ(run_on_device("render in/triangle.gltf --size 16x16 --depth source.npy"), 0) << errors;
    ASSERT_EQ(run_on_device("render triangle.oriel --size 16x16 --depth baked.npy"), 0) << errors;
    EXPECT_GT(std::ranges::max(read_npy<float>("baked.npy", "(16, 16)")), 0);
    EXPECT_EQ(read_text(folder / "baked.npy"), read_text(folder / "source.npy"));

    EXPECT_EQ(run("bake in/triangle.gltf -o in/triangle.gltf"), 1);
    std::string bytes = read_text(folder / "triangle.oriel");
    bytes[bytes.size() / 2] ^= 1;
    folder.write("triangle.oriel", bytes);
    EXPECT_EQ(run("info triangle.oriel"), 1);
    EXPECT_THAT(errors, HasSubstr("triangle.oriel"));
}

TEST_F(Program, TheSchemaDescribesSettingsAndNestedEntities) {
    ASSERT_EQ(run("schema"), 0);
    const json schema = json::parse(out);
    EXPECT_EQ(schema.at("/properties/settings/properties/tonemap/properties/operator/default"_json_pointer),
              "pbr_neutral");
    const std::string children = schema.at("/properties/entities/items/properties/children/items/$ref"_json_pointer);
    EXPECT_TRUE(schema.at(json::json_pointer(children.substr(1))).at("properties").contains("light"));
}

TEST_F(Program, DoctorListsDevicesAndDrawsAFrame) {
    ASSERT_EQ(run_on_device("doctor"), 0) << errors;
    EXPECT_THAT(out, HasSubstr("Vulkan devices\n  0  "));
    EXPECT_THAT(out, HasSubstr("is right"));
}

TEST_F(Program, DoctorFailsWithoutTheGpuThatIsAskedFor) {
    variables = "VK_DRIVER_FILES=absent.json";
    EXPECT_EQ(run("doctor --device gpu"), 1);
    EXPECT_EQ(errors, "oriel: no GPU is usable\n");
}

TEST_F(Program, DoctorDoesNotAskForTheLavapipeThatItLists) {
    variables = "VK_DRIVER_FILES=absent.json LP_NATIVE_VECTOR_WIDTH=64";  // which leaves it subgroups of two
    EXPECT_EQ(run("doctor"), 1);
    const bool is_listed = out.find("llvmpipe") != std::string::npos;  // A package for a GPU machine has no lavapipe.
    EXPECT_THAT(errors, HasSubstr(is_listed ? "unset LP_NATIVE_VECTOR_WIDTH" : "install Mesa's lavapipe"));
}

TEST_F(Program, BenchReportsBothBackEndsAndSavesAFrame) {
    ASSERT_EQ(run_on_device("bench spheres-64x4 --size 96x54 --frames 2 --json - --save frames"), 0) << errors;
    const json result = json::parse(out).at("cases").at(0);
    EXPECT_EQ(result.at("triangles_in_scene"), 2 * 64 * 64 * 4 * 4);
    EXPECT_GT(result.at("visibility_ms").get<double>(), 0);
    EXPECT_EQ(result.at("hardware").at("raster_mode"), "hardware");
    EXPECT_TRUE(fs::exists(folder / "frames/spheres-64x4.png"));
}

TEST_F(Program, BenchFindsItsScenesInTheDataFolder) {
    SKIP_WITHOUT_DATA();
    const std::string data = fs::absolute(data_folder()).string();
    ASSERT_EQ(run_on_device("bench room apartment --size 64x36 --frames 1 --no-hardware --data '" + data + "'"), 0)
        << errors;
    EXPECT_THAT(out, HasSubstr("\nroom "));
    EXPECT_THAT(out, HasSubstr("177,934"));
    ASSERT_EQ(run_on_device("bench rays-room still-window --size 32x18 --frames 1 --json - --data '" + data + "'"), 0)
        << errors;
    const json cases = json::parse(out).at("cases");
    EXPECT_THAT(cases.at(0).at("rays").get<double>(), testing::AllOf(testing::Gt(1000), testing::Le(64 * 36)));
    EXPECT_GT(cases.at(1).at("seconds").get<double>(), 0);
}

/// A triangle that one clip slides along Z, and a camera that another does.
std::string sliding_model() {
    return R"({"asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 0, 5]}],
        "cameras": [{"name": "dolly", "type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "animations": [
            {"name": "away", "samplers": [{"input": 1, "output": 2}],
             "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
            {"name": "track", "samplers": [{"input": 1, "output": 3}],
             "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
        "accessors": [{"bufferView": 0, "count": 3, "type": "VEC3", "componentType": 5126},
            {"bufferView": 0, "byteOffset": 36, "count": 2, "type": "SCALAR", "componentType": 5126},
            {"bufferView": 0, "byteOffset": 44, "count": 2, "type": "VEC3", "componentType": 5126},
            {"bufferView": 0, "byteOffset": 68, "count": 2, "type": "VEC3", "componentType": 5126}],
        "bufferViews": [{"buffer": 0, "byteLength": 92}], "buffers": [{"byteLength": 92, "uri": "sliding.bin"}]})";
}

class AnimatedProgram : public Program {
protected:
    AnimatedProgram() {
        const float numbers[] = {-2, -1, 0, 2, -1, 0, 0, 2, 0, 0, 1, 0, 0, 0, 0, 0, -4, 0, 0, 5, 0, 0, 7};
        folder.write("sliding.bin", {reinterpret_cast<const char*>(numbers), sizeof numbers});
        folder.write("sliding.gltf", sliding_model());
    }

    int play(const std::string& flags) { return run_on_device("render sliding.gltf --size 33x21 " + flags); }
    float depth_in(const std::string& name) const { return read_npy<float>(name, "(21, 33)").at(middle); }
};

TEST_F(AnimatedProgram, TimeAndClipChooseThePoseAndAnimatedCamerasFollow) {
    for (const auto& [flags, depth] : {std::pair("", 5.0), {"--time 0.25", 6.5}, {"--time 1.5 --clip track", 6}}) {
        ASSERT_EQ(play(std::string("--camera dolly --depth d.npy ") + flags), 0) << errors;
        EXPECT_NEAR(depth_in("d.npy"), depth, 1e-4) << flags;
    }
    EXPECT_EQ(play("--clip jump"), 1);
    EXPECT_THAT(errors, HasSubstr("has no clip \"jump\"; it has away, track"));
    ASSERT_EQ(run("info sliding.gltf"), 0);
    EXPECT_THAT(out, HasSubstr("clips      away (1 s), track (1 s)\n"));
    ASSERT_EQ(run("info sliding.gltf --json"), 0);
    EXPECT_EQ(json::parse(out)["clips"][1], json::parse(R"({"name": "track", "duration": 1})"));
}

TEST_F(AnimatedProgram, ASequenceFollowsACameraPathToItsEnd) {
    // The eye's Z is 4 + t^2 at the keys. Between the middle two, the spline is that parabola.
    folder.write("path.json", R"(// A comment.
        {"format": 1, /* Another. */ "keys": [{"time": -1, "eye": [0, 0, 5], "target": [0, 0, 0]},
        {"time": 0, "eye": [0, 0, 4], "target": [0, 0, 0]}, {"time": 1, "eye": [0, 0, 5], "target": [0, 0, 0]},
        {"time": 2, "eye": [0, 0, 8], "target": [0, 0, 0]}]})");
    ASSERT_EQ(play("--camera-path path.json --clip away --time 0.25 --fps 2 --depth 'd###.npy'"), 0) << errors;
    EXPECT_NEAR(depth_in("d000.npy"), 4.0625 + 1, 1e-4);
    EXPECT_NEAR(depth_in("d001.npy"), 4.5625 + 3, 1e-4);
    EXPECT_TRUE(fs::exists(folder / "d003.npy"));
    EXPECT_FALSE(fs::exists(folder / "d004.npy"));
}

TEST_F(AnimatedProgram, TheFramingCameraOfASequenceStandsStillAndSeesEveryFrame) {
    ASSERT_EQ(play("--fps 4 --ids 'i##.npy' --motion 'm##.npy'"), 0) << errors;
    for (const std::string frame : {"00", "01", "02", "03"}) {
        const auto ids = read_npy<std::uint32_t>("i" + frame + ".npy", "(21, 33)");
        const auto motion = read_npy<float>("m" + frame + ".npy", "(21, 33, 2)");
        EXPECT_GT(std::ranges::count(ids, 1u), 10);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const bool at_rim = i < 33 || i >= ids.size() - 33 || i % 33 == 0 || i % 33 == 32;
            ASSERT_FALSE(at_rim && ids[i] != 0) << frame;
            ASSERT_EQ(motion[2 * i] != 0, ids[i] != 0) << frame;
        }
    }
}

TEST_F(AnimatedProgram, ASequenceLastsAsLongAsAClipThatSharesItsName) {
    json model = json::parse(sliding_model());
    model["animations"].push_back(model["animations"][0]);
    for (const int clip : {0, 1, 2}) model["animations"][clip]["name"] = clip < 2 ? "Take" : "0";
    // The clip that is called "0" ends at once.
    model["accessors"].push_back(
        json::parse(R"({"bufferView": 0, "byteOffset": 36, "count": 1, "type": "SCALAR", "componentType": 5126})"));
    model["accessors"].push_back(
        json::parse(R"({"bufferView": 0, "byteOffset": 44, "count": 1, "type": "VEC3", "componentType": 5126})"));
    model["animations"][2]["samplers"][0] = {{"input", 4}, {"output", 5}};
    model["animations"][1] = model["animations"][2];
    model["animations"][1]["name"] = "Take";
    folder.write("sliding.gltf", model.dump());
    ASSERT_EQ(play("--fps 2 --depth 'd##.npy'"), 0) << errors;
    EXPECT_TRUE(fs::exists(folder / "d01.npy"));
    EXPECT_FALSE(fs::exists(folder / "d02.npy"));
}

TEST_F(AnimatedProgram, MotionIsMeasuredFromThePreviousTimeAndCamera) {
    // At 90 degrees, a metre at a distance of d is 10.5 / d pixels.
    const std::string camera = "--eye 0,0,3 --target 0,0,0 --fov 90 --motion m.npy ";
    ASSERT_EQ(play(camera + "--previous-eye 1,0,3 --previous-target 1,0,0"), 0) << errors;
    EXPECT_NEAR(read_npy<float>("m.npy", "(21, 33, 2)").at(2 * middle), 3.5, 1e-3);
    // From 5 m to 4 m, what is now 2 pixels right of the centre was 1.6.
    ASSERT_EQ(play(camera + "--time 0.25 --previous-time 0.5"), 0) << errors;
    EXPECT_NEAR(read_npy<float>("m.npy", "(21, 33, 2)").at(2 * (middle + 2)), 0.4, 1e-3);
}

TEST_F(AnimatedProgram, MistakesInSequencesAndPathsAreNamed) {
    for (const auto& [flags, message] : {std::pair("--until 2 -o a.png", "--until"),
                                         {"-o '##.png' --depth d.npy", "every output"},
                                         {"-o '##.png' --time 2 --until 1", "later than --time"},
                                         {"-o '##.png' --frames 3", "--frames"},
                                         {"--fps 0", "--fps"},
                                         {"--time nan", "--time"},
                                         {"--previous-time 1", "--motion"},
                                         {"--camera-path p.json --eye 1,2,3", "excludes"}}) {
        EXPECT_EQ(play(flags), 2) << flags;
        EXPECT_THAT(errors, HasSubstr(message));
    }
    const std::string key = R"({"time": 1, "eye": [0, 0, 1], "target": [0, 0, 0])";
    const std::string twice = R"({"keys": [)" + key + "}," + key + "}]}";
    for (const auto& [text, message] :
         {std::pair<std::string, std::string>("{", "is not JSON"),
          {"{\"keys\": [1,\n ]}", "is not JSON: remove the trailing comma before line 2, column 2"},
          {R"({"format": 2})", "/format is 2"},
          {R"({"keys": []})", "/keys must be"},
          {R"({"keys": [{"time": 0}]})", "/keys/0/eye must be three numbers"},
          {R"({"keys": [)" + key + R"(, "fovy": 3}]})", "/keys/0 has \"fovy\""},
          {twice, "/keys/1/time is 1"}}) {
        folder.write("p.json", text);
        EXPECT_EQ(play("--camera-path p.json"), 1);
        EXPECT_THAT(errors, HasSubstr("p.json: " + message));
    }
}

TEST_F(Program, WarnsOfWorldsThatWouldLookWrong) {
    folder.write("a.json", R"({"entities": [{"terrain": {"size": [8, 8]}, "position": [0, 5, 0]},
        {"scatter": {"size": [8, 8], "density": 0.1, "genera": [{"shape": {"type": "box"}}],
                     "modifiers": [{"slope": {"max": 10}}, {"sample": {}}]}}]})");
    ASSERT_EQ(run("info a.json"), 0) << errors;
    EXPECT_THAT(out, testing::AllOf(HasSubstr("terrain    "), HasSubstr("scatters   1")));
    EXPECT_THAT(errors, HasSubstr("\"slope\" before any \"sample\""));
    ASSERT_EQ(run_on_device("render a.json --size 1x1 --depth a.npy"), 0) << errors;
    EXPECT_THAT(errors, testing::AllOf(HasSubstr("draw distance"), testing::Not(HasSubstr("under the terrain"))));
    ASSERT_EQ(run_on_device("render a.json --size 1x1 --eye 1,2,1 --depth a.npy"), 0) << errors;
    EXPECT_THAT(errors, HasSubstr("under the terrain, which is at 5 m"));
    EXPECT_THAT(errors, testing::Not(HasSubstr("draw distance")));
}

TEST_F(Program, ListsAndShowsVariants) {
    folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "Ruby"}]}},
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0},
            "extensions": {"KHR_materials_variants": {"mappings": [{"material": 0, "variants": [0]}]}}}]}],
        "accessors": [{"bufferView": 0, "count": 3, "type": "VEC3", "componentType": 5126}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
    ASSERT_EQ(run("info a.gltf"), 0) << errors;
    EXPECT_THAT(out, HasSubstr("variants   Ruby"));
    ASSERT_EQ(run_on_device("render a.gltf --variant Ruby --size 1x1 --eye 0.2,0.2,0.1 --target 0.2,0.2,0 -o a.npy"), 0)
        << errors;
    EXPECT_THAT(read_npy<float>("a.npy", "(1, 1, 4)"), testing::ElementsAre(testing::FloatNear(1, 1e-3f), 0, 0, 1));
    EXPECT_EQ(run_on_device("render a.gltf --variant rubby"), 1);
    EXPECT_THAT(errors, HasSubstr("did you mean \"Ruby\""));
}

}  // namespace
}  // namespace oriel::test
