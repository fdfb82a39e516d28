#include <fmt/format.h>

// Post-process materials and volumes.
#include "post/board.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;

class PostMaterials : public testing::Test {
protected:
    PostMaterials() {
        board.wall(grey(0.2));
        for (const std::string stage : {"hdr", "ldr"}) {
            for (const std::string type : {"add", "multiply"}) {
                write(fmt::format("{}-{}", stage, type), fmt::format(R"("stage": "{}", "parameters": {{"by": 0.5}},
                    "nodes": {{"new": {{"type": "{}", "a": "color.rgb", "b": "by"}}}},
                    "outputs": {{"color": "new"}})",
                                                                     stage, type));
            }
        }
    }

    void write(const std::string& name, const std::string& keys) { folder.write(name + ".json", "{" + keys + "}"); }

    std::string entry(const std::string& name, const std::string& more = "") const {
        return R"({"graph": ")" + (folder / (name + ".json")).string() + "\"" + (more.empty() ? "" : ", ") + more + "}";
    }

    static Settings running(const std::string& entries) { return plain().set("post.materials", "[" + entries + "]"); }

    double encoded(const Settings& settings) const { return shown(board.still(settings), 9, 9) / 255.0; }

    /// A box that reaches 5 m from the camera, and fades over 10 more.
    Entity add_volume() {
        Entity entity = board.view.scene.create();
        entity.set_position(board.view.camera.position).set("post_volume.size", "10,10,10");
        return entity.set("post_volume.blend_distance", 10);
    }

    static constexpr double level = 1.0 / 255;
    ScratchFolder folder;
    Board board;
};

TEST_F(PostMaterials, RunByStageThenByOrderThenAsListed) {
    const std::string add = entry("hdr-add");
    const std::string multiply = entry("hdr-multiply");
    EXPECT_NEAR(encoded(running(add + "," + multiply)), to_srgb(0.35), level);
    EXPECT_NEAR(encoded(running(multiply + "," + add)), to_srgb(0.6), level);
    EXPECT_NEAR(encoded(running(entry("hdr-add", R"("order": 1)") + "," + multiply)), to_srgb(0.6), level);
    const Settings both = running(entry("ldr-multiply", R"("order": -5)") + "," + add);
    EXPECT_NEAR(encoded(both), to_srgb(0.7) / 2, level);
    EXPECT_NEAR(encoded(Settings(both).set("antialiasing.samples", 3)), to_srgb(0.7) / 2, level);
    EXPECT_NEAR(radiance(board.still(both, all_outputs), 9, 9), 0.7, 1e-3);
    EXPECT_NEAR(encoded(Settings(both).set("post.enabled", false)), to_srgb(0.2), level);
}

TEST_F(PostMaterials, TakeParametersAndWeightsAndSeeExposedLight) {
    EXPECT_NEAR(encoded(running(entry("hdr-add", R"("parameters": {"by": 0.4}, "weight": 0.25)"))), to_srgb(0.3),
                level);
    EXPECT_NEAR(encoded(running(entry("hdr-add")).set("exposure.scale", 2)), to_srgb(0.9), level);
    EXPECT_NEAR(encoded(running(entry("hdr-add")).set("exposure.auto", true)), to_srgb(0.68), level);
}

TEST_F(PostMaterials, ReadTheSceneAtOffsetsWithinTheirView) {
    board.card({1, 0, 0}, 1, 24, 2, 48, 3);
    write("shift", R"("stage": "hdr", "nodes": {
        "left": {"type": "scene_color", "offset": [-10.25, 0]}, "far": {"type": "scene_depth", "offset": [-5, 0]},
        "facing": {"type": "scene_normal", "uv": [0.5, 0.5]},
        "all": {"type": "combine", "x": "left.r", "y": "far", "z": "facing.z"}}, "outputs": {"color": "all"})");
    const Pictures pictures = board.still(running(entry("shift")), all_outputs);
    for (const auto& [x, red] : {std::pair(0, 1.0), {11, 1.0}, {12, 0.4}, {13, 0.2}}) {
        EXPECT_NEAR(radiance(pictures, x, 9, 0), red, 1e-3) << x;
    }
    EXPECT_NEAR(radiance(pictures, 6, 9, 1), 12.95, 1e-3);
    EXPECT_NEAR(radiance(pictures, 7, 9, 1), 23.95, 1e-3);
    EXPECT_NEAR(radiance(pictures, 7, 9, 2), 1, 1e-3);
}

TEST_F(PostMaterials, KnowThePlaceTheTimeAndTheirTextures) {
    board.view.scene.set_time(3);
    write("inputs",
          R"("stage": "hdr", "nodes": {"all": {"type": "combine", "x": "uv.y", "y": "time", "z": "position.x"}},
        "outputs": {"color": "all"})");
    const Pictures pictures = board.still(running(entry("inputs")), all_outputs);
    EXPECT_NEAR(radiance(pictures, 20, 11, 0), 11.5 / 48, 1e-5);
    EXPECT_NEAR(radiance(pictures, 20, 11, 1), 3, 1e-5);
    EXPECT_NEAR(radiance(pictures, 20, 11, 2), 20.5, 1e-3);

    save({.size = {1, 1}, .display = {10, 100, 200, 255}}, Output::display, folder / "ink.png");
    write("paint", R"("stage": "ldr", "textures": {"ink": {"srgb": false}},
        "nodes": {"texel": {"type": "texture", "texture": "ink"}}, "outputs": {"color": "texel.rgb"})");
    const std::string ink = R"("textures": {"ink": ")" + (folder / "ink.png").string() + "\"}";
    expect_shown(board.still(running(entry("paint", ink))), 3, 3, {10 * level, 100 * level, 200 * level});
}

TEST_F(PostMaterials, WhatIsNotANumberBecomesBlack) {
    write("bad", R"("stage": "hdr", "parameters": {"top": [0, 1, -1], "zero": 0},
        "nodes": {"ratio": {"type": "divide", "a": "top", "b": "zero"}}, "outputs": {"color": "ratio"})");
    expect_shown(board.still(running(entry("bad")).set("bloom.enabled", true)), 9, 9, {0, 0, 0});
}

TEST_F(PostMaterials, ErrorsNameTheFileAndTheNode) {
    const auto refusal = [&](const std::string& keys, const std::string& more = "") {
        write("wrong", keys);
        return refusal_of([&] { board.still(running(entry("wrong", more))); });
    };
    EXPECT_THAT(refusal(R"("outputs": {})"), HasSubstr("wrong.json: a post-process graph needs a \"stage\""));
    EXPECT_THAT(refusal(R"("stage": "hdr", "outputs": {"color": "colour"})"), HasSubstr("\"colour\""));
    EXPECT_THAT(refusal(R"("stage": "ldr", "nodes": {"dent": {"type": "bump"}})"), HasSubstr("node \"dent\""));
    EXPECT_THAT(refusal(R"("stage": "ldr")", R"("parameters": {"by": 1})"), HasSubstr("no parameter of the graph"));
    EXPECT_THAT(MaterialGraph::load(folder / "hdr-add.json").error().value_or(""), HasSubstr("post-process graph"));
}

using PostVolumes = PostMaterials;

TEST_F(PostVolumes, FadeWithTheCamerasDistanceFromTheirBox) {
    Entity volume = add_volume().set("post_volume.exposure.scale", 4).set("post_volume.grade.lift", "0.2,0,0");
    const Vec3 eye = board.view.camera.position;
    for (const auto& [away, weight] : {std::pair(4.0, 1.0), {7.5, 0.84375}, {10.0, 0.5}, {15.0, 0.0}}) {
        volume.set_position({eye.x + away, eye.y, eye.z});
        const double green = to_srgb(0.2 * std::pow(4, weight));
        expect_shown(board.still(plain()), 9, 9, {std::lerp(0.2 * weight, 1, green), green, green});
    }
    // Turned a quarter, its stretched side reaches the camera.
    volume.set_scale({1, 3, 1}).set_rotation({0, 0, std::sqrt(0.5), std::sqrt(0.5)});
    EXPECT_NEAR(encoded(plain()), to_srgb(0.8), level);
    EXPECT_NEAR(encoded(plain().set("post.volumes", false)), to_srgb(0.2), level);
    volume.set_visible(false);
    EXPECT_NEAR(encoded(plain()), to_srgb(0.2), level);
}

TEST_F(PostVolumes, AHigherPriorityIsBlendedInLater) {
    Entity first = add_volume().set("post_volume.exposure.scale", 4).set("post_volume.weight", 0.5);
    add_volume().set("post_volume.exposure.scale", 0.25).set("post_volume.unbounded", true).set_position({1e6, 0, 0});
    EXPECT_NEAR(encoded(plain()), to_srgb(0.05), level);
    first.set("post_volume.priority", 1);
    EXPECT_NEAR(encoded(plain()), to_srgb(0.2), level);
}

TEST_F(PostVolumes, CrossFadeTablesBloomAndMaterials) {
    Entity volume = add_volume().set("post_volume.weight", 0.25);
    volume.set("post_volume.grade.lut", folder.write("red.cube", "LUT_1D_SIZE 2\n1 0 0\n1 0 0").string());
    const std::string blue = folder.write("blue.cube", "LUT_1D_SIZE 2\n0 0 1\n0 0 1").string();
    expect_shown(board.still(plain().set("grade.lut", blue)), 9, 9, {0.25, 0, 0.75});

    volume.remove_component("post_volume").set("post_volume.weight", 0.25);
    volume.set("post_volume.materials", "[" + entry("hdr-add", R"("parameters": {"by": 0.1})") + "]");
    EXPECT_NEAR(encoded(plain()), to_srgb(0.2 + 0.25 * 0.1), level);
    EXPECT_NEAR(encoded(running(entry("hdr-add"))), to_srgb(0.2 + std::lerp(0.5, 0.1, 0.25)), level);

    board.card(grey(100), 20, 20, 2, 2);
    volume.set("post_volume.materials", "[]").set("post_volume.bloom.enabled", true);
    const Pictures faded = board.still(plain().set("bloom.intensity", 0.5));
    volume.destroy();
    EXPECT_EQ(faded.display, board.still(plain().set("bloom.enabled", true).set("bloom.intensity", 0.125)).display);
}

TEST_F(PostVolumes, AreSavedWithTheirFiles) {
    add_volume().set("post_volume.materials", "[" + entry("ldr-multiply") + "]").set("post_volume.grade.contrast", 1);
    const Settings contrasty = plain().set("grade.contrast", 3);
    board.view.scene.save(folder / "saved.json");
    EXPECT_THAT(read_text(folder / "saved.json"), HasSubstr("\"ldr-multiply.json\""));
    board.view.scene = load(folder / "saved.json");
    EXPECT_NEAR(encoded(contrasty), to_srgb(0.2) / 2, level);
}

}  // namespace
}  // namespace oriel::test
