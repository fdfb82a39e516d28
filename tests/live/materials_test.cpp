// Lobes, graphs, probes and decals through the public API and scene files.
#include <gmock/gmock.h>

#include <thread>

#include "asset/image/image_io.h"
#include "live/shapes.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view tinted_graph =
    R"({"unlit": true, "parameters": {"tint": [1, 1, 1]}, "textures": {"map": "grey.png"},
    "nodes": {"texel": {"type": "texture", "texture": "map"}, "color": {"type": "multiply", "a": "texel.rgb", "b": "tint"}},
    "outputs": {"base_color": "color"}})";
constexpr std::string_view looped_graph = R"({"nodes": {"snake": {"type": "sine", "value": "snake"}}})";

class LiveMaterials : public testing::Test {
protected:
    LiveMaterials() {
        folder.write("graphs/tinted.json", tinted_graph);
        write_png(folder / "graphs/grey.png", {1, 1}, Bytes{188, 188, 188, 255});
        write_png(folder / "spot.png", {2, 1}, Bytes{255, 0, 0, 255, 0, 255, 0, 0});
    }

    Scene parse(const std::string& entities, const std::optional<fs::path>& confine_to = {}) const {
        return Scene::parse(R"({"entities": [)" + entities + "]}", folder.path(), {.confine_to = confine_to});
    }

    std::string refusal(const std::string& entities) const {
        return refusal_of([&] { parse(entities); });
    }

    Scene saved_and_loaded(const Scene& scene) const {
        fs::create_directory(folder / "out");
        scene.save(folder / "out/scene.json");
        return load(folder / "out/scene.json");
    }

    ScratchFolder folder;
};

TEST_F(LiveMaterials, KeysOfAFileAreSavedAsKeys) {
    const Scene scene =
        parse(R"({"shape": {}, "data": [1, 2, 3, 4], "probe": {"size": [2, 3, 4], "box_projection": false},
        "material": {"opacity": 0.5, "blending": "alpha", "base_color_texture": "spot.png", "uv_scale": [2, 3],
                     "lobes": {"clearcoat": 0.3, "anisotropy_rotation": 30}},
        "decal": {"order": -2, "fade_end": 70, "material": {"base_color_texture": "spot.png", "roughness": 0.1}}})");
    const Scene again = saved_and_loaded(scene);
    EXPECT_THAT(again.roots().at(0).data(), ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(again.roots().at(0).probe().value().size.y, 3);
    EXPECT_FALSE(fs::exists(folder / "out/scene.assets"));
    std::string text = read_text(folder / "out/scene.json");
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n' || letter == '"'; });
    EXPECT_THAT(
        text, AllOf(HasSubstr("material:{opacity:0.5,blending:alpha,base_color_texture:../spot.png,uv_scale:[2,3],"
                              "lobes:{clearcoat:0.3,anisotropy_rotation:30}}"),
                    HasSubstr("data:[1,2,3,4]"), HasSubstr("probe:{size:[2,3,4],box_projection:false}"),
                    HasSubstr("decal:{material:{roughness:0.1,base_color_texture:../spot.png},order:-2,fade_end:70}")));
}

TEST_F(LiveMaterials, LobesWithTexturesMadeInCodeAreBakedAndComeBack) {
    const Texture map = Texture::create({1, 1}, {1, 2, 3, 4}, {.srgb = false});
    Scene scene;
    scene.create("a").set_decal(
        Decal{Material::create({.blending = Blending::additive,
                                .lobes = {.ior = 2,
                                          .sheen_color = {0, 0.5f, 0},
                                          .iridescence_thickness = {5, 6},
                                          .thickness_texture = {.texture = map, .uv_set = 1}}})});
    const Scene again = saved_and_loaded(scene);
    const MaterialDescription found = again.find("a").decal().value().material.description();
    EXPECT_EQ(found.blending, Blending::additive);
    EXPECT_EQ(std::tuple(found.lobes.ior, found.lobes.sheen_color.g, found.lobes.iridescence_thickness[0]),
              std::tuple(2, 0.5f, 5));
    EXPECT_TRUE(found.lobes.thickness_texture.texture && !found.lobes.sheen_color_texture.texture);
    EXPECT_EQ(found.lobes.thickness_texture.uv_set, 1);
}

TEST_F(LiveMaterials, BadValuesAreRefusedByName) {
    EXPECT_THAT(refusal_of([] { Material::create({.lobes = {.clearcoat = 2}}); }), HasSubstr("clearcoat is 2"));
    EXPECT_THAT(refusal_of([] { Material::create({.lobes = {.ior = 0.5f}}); }), HasSubstr("ior is 0.5"));
    EXPECT_THAT(refusal_of([] { Material::create({.graph_parameters = {{"a", {1}}}}); }), HasSubstr("need a graph"));
    EXPECT_THAT(refusal_of([] {
                    Scene scene;
                    scene.create().bake_probe();
                }),
                HasSubstr("has no probe"));
    EXPECT_THAT(refusal_of([] {
                    Scene scene;
                    scene.create().set_decal(Decal{});
                }),
                HasSubstr("material handle is empty"));
    const std::pair<const char*, const char*> materials[] = {
        {R"("lobes": {"ior": 0.5})", "/material/lobes/ior is 0.5"},
        {R"("normal_texture": "none.png")", "/material/normal_texture: "},
        {R"("graph": "none.json")", "/material/graph: "},
        {R"("parameters": {"a": 1})", "need a \"graph\""},
        {R"("graph": "graphs/tinted.json", "metallic": 1)", "keys that a graph replaces"},
        {R"("graph": "graphs/tinted.json", "parameters": {"tnit": 1})", "did you mean \"tint\""},
        {R"("graph": "graphs/tinted.json", "parameters": {"tint": [1, 2]})", "has 3 numbers, but was given 2"},
        {R"("graph": "graphs/tinted.json", "parameters": {"tint": "red"})",
         "/parameters/tint is \"red\", but must be 1 to 4 numbers"},
        {R"("graph": "graphs/tinted.json", "textures": {"mop": "spot.png"})", "did you mean \"map\""}};
    for (const auto& [keys, message] : materials) {
        EXPECT_THAT(refusal(R"({"shape": {}, "material": {)" + std::string(keys) + "}}"), HasSubstr(message));
    }
    EXPECT_THAT(refusal(R"({"decal": {"fade_start": 85}})"), HasSubstr("/decal/fade_start is 85"));
    EXPECT_THAT(refusal(R"({"decal": {"material": {"graph": "graphs/tinted.json"}}})"), HasSubstr("cannot be a graph"));
    EXPECT_THAT(refusal(R"({"shape": {}, "variant": "a"})"), HasSubstr("/variant: the model has no variants"));
}

TEST_F(LiveMaterials, AGraphAndItsImagesAreLoadedOnceAndOnlyFromInsideTheConfinedFolder) {
    const std::string box = R"({"shape": {}, "material": {"graph": "graphs/tinted.json"}})";
    const Scene scene = parse(
        box +
        R"(, {"shape": {}, "material": {"graph": "graphs\\..\\graphs/tinted.json", "textures": {"map": "graphs/grey.png"}}})");
    ASSERT_EQ(scene.material_graphs().size(), 1);
    EXPECT_EQ(scene.summary().textures, 1);
    EXPECT_THAT(scene.material_graphs()[0].parameters(), ElementsAre(testing::FieldsAre("tint", ElementsAre(1, 1, 1))));
    EXPECT_THAT(scene.material_graphs()[0].texture_names(), ElementsAre("map"));

    fs::create_directory(folder / "empty");
    EXPECT_THAT(refusal_of([&] { parse(box, folder / "empty"); }), HasSubstr("outside"));
    folder.write("graphs/tinted.json", R"({"textures": {"map": "../spot.png"}})");
    EXPECT_THAT(parse(box, folder / "graphs").warnings(),
                ElementsAre(AllOf(HasSubstr("texture \"map\""), HasSubstr("outside"))));
}

TEST_F(LiveMaterials, ABrokenGraphWarnsAndARealTimeFrameSeesItMended) {
    folder.write("graphs/tinted.json", looped_graph);
    const Scene scene = parse(
        R"({"shape": {}, "material": {"graph": "graphs/tinted.json", "parameters": {"tint": [1, 0, 0], "gone": 1}}})");
    EXPECT_THAT(scene.warnings(), ElementsAre(AllOf(HasSubstr("tinted.json"), HasSubstr("snake"))));
    folder.write("graphs/tinted.json", tinted_graph);
    std::this_thread::sleep_for(std::chrono::milliseconds(300));  // files are looked at four times a second
    shared_engine().submit(std::span<const View>()).get();
    EXPECT_EQ(scene.material_graphs().at(0).error(), std::nullopt);
    EXPECT_THAT(scene.warnings(), ElementsAre(HasSubstr("no parameter of the graph is named \"gone\"")));
    EXPECT_THAT(saved_and_loaded(scene).warnings(), IsEmpty());
}

TEST_F(LiveMaterials, AGraphShowsItsOverridesThroughReloadsAndSaving) {
    MaterialGraph graph = MaterialGraph::load(folder / "graphs/tinted.json");
    Texture white = Texture::create({1, 1}, {255, 255, 255, 255}, {.srgb = false});
    Scene scene;
    scene.create()
        .set_mesh(Mesh::create(square()),
                  Material::create({.graph = graph, .graph_parameters = {{"tint", {1, 0.5f, 0}}}}))
        .set_position({-1, 0, 0});
    scene.create()
        .set_mesh(Mesh::create(square()),
                  Material::create({.graph = MaterialGraph::parse(tinted_graph, folder / "graphs"),
                                    .graph_textures = {{"map", white}}}))
        .set_position({1, 0, 0});
    const auto is = [](float r, float g, float b) {
        return ElementsAre(FloatNear(r, 0.01f), FloatNear(g, 0.01f), FloatNear(b, 0.01f));
    };
    EXPECT_THAT(color_at(draw(front_view(scene)), 24, 16), is(1, 1, 1));
    white.update({1, 1}, {0, 0, 188, 255});
    const Pictures before = draw(front_view(scene));
    EXPECT_THAT(color_at(before, 8, 16), is(0.5f, 0.25f, 0));
    EXPECT_THAT(color_at(before, 24, 16), is(0, 0, 0.5f));
    EXPECT_TRUE(same_pictures(draw(front_view(saved_and_loaded(scene))), before));

    folder.write("graphs/tinted.json", looped_graph);
    EXPECT_TRUE(graph.reload());
    const auto [red, green, blue] = color_at(draw(front_view(scene)), 8, 16);
    EXPECT_TRUE(red > 0 && red == blue && green == 0);
    folder.write("graphs/tinted.json", tinted_graph);
    EXPECT_TRUE(graph.reload());
    EXPECT_TRUE(same_pictures(draw(front_view(scene)), before));
}

TEST_F(LiveMaterials, ADecalFollowsItsEntityAndItsMaterial) {
    Scene scene = parse(
        R"({"name": "mark", "decal": {"size": [2, 2, 1], "material": {"base_color": [1, 1, 1], "base_color_texture": "spot.png"}}})");
    scene.create().set_mesh(Mesh::create(square(2)), flat_color({0, 0, 1}));
    EXPECT_THAT(color_at(draw(front_view(scene)), 8, 16), ElementsAre(1, 0, 0));
    EXPECT_THAT(color_at(draw(front_view(scene)), 23, 16), ElementsAre(0, 0, 1));
    Entity mark = scene.find("mark").set_position({1, 0, 0});
    mark.decal().value().material.update({.base_color = {0, 1, 0}});
    const Pictures moved = draw(front_view(scene));
    EXPECT_THAT(color_at(moved, 8, 16), ElementsAre(0, 0, 1));
    EXPECT_THAT(color_at(moved, 30, 16), ElementsAre(0, 1, 0));
    EXPECT_TRUE(same_pictures(draw(front_view(saved_and_loaded(scene))), moved));
    mark.set_decal({});
    EXPECT_THAT(color_at(draw(front_view(scene)), 30, 16), ElementsAre(0, 0, 1));
}

}  // namespace
}  // namespace oriel::test
