// What a load and a save must not lose, and what they must not give away.
#include <gmock/gmock.h>

#include "support/engine.h"
#include "support/gltf/builder.h"
#include "support/refusal.h"

namespace oriel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Keeping : public testing::Test {
protected:
    Scene open(const std::string& text, SceneOptions options = {}) const {
        options.cache_folder.clear();
        return Scene::load(folder.write("scene.json", text), options);
    }
    Json saved(const Scene& scene) const {
        scene.save(folder / "scene.json");
        return Json::parse(read_text(folder / "scene.json"));
    }

    ScratchFolder folder;
};

TEST_F(Keeping, TheSchemaAndAMaterialsFileOutlastASave) {
    Gltf model = model_of(make_quad(), textured_material());
    model["/textures/0/source"] = model.add("images", {{"uri", "missing.png"}});
    model.write(folder.path());
    const Json file = saved(open(R"({"$schema": "../oriel.json", // A comment.
        "entities": [{"shape": {}, "material": {"file": "MODEL.glb"}}]})"));
    EXPECT_EQ(file.at("$schema"), "../oriel.json");
    EXPECT_EQ(file.at("entities").at(0).at("material"), Json({{"file", "model.glb"}}));
    EXPECT_FALSE(std::filesystem::exists(folder / "scene.assets"));
}

TEST_F(Keeping, EachClipIsStillTheOneThatPlays) {
    Gltf model = model_of(make_quad());
    const int times = model.add_accessor(std::vector{0.0f}, "SCALAR");
    for (const char* name : {"Take", "Take", "0", "1", "01"}) {
        const auto place = float(model["/animations"].size());
        const Json sampler = {{"input", times}, {"output", model.add_accessor(std::vector{vec3(place, 0, 0)}, "VEC3")}};
        const Json channel = {{"sampler", 0}, {"target", {{"node", 0}, {"path", "translation"}}}};
        model.add("animations", {{"name", name}, {"samplers", {sampler}}, {"channels", {channel}}});
    }
    model.write(folder.path());
    for (const auto& [clip, place] : {std::pair{"Take", 0}, {"001", 1}, {"0", 2}, {"1", 3}, {"01", 4}}) {
        const Scene scene = open(R"({"entities": [{"model": "model.glb"}]})");
        Entity entity = scene.roots().front().play(clip);
        entity.set_animation(entity.animation());
        saved(scene);
        EXPECT_EQ(load(folder / "scene.json").bounds().value().max.x, place + 1) << clip;
    }
}

TEST_F(Keeping, NoOutputReplacesAFileThatWasRead) {
    Gltf model = model_of(make_quad(), textured_material());
    model["/textures/0/source"] = model.add("images", {{"uri", "chair.png"}});
    model.side_files["chair.png"] = encode_png(make_pattern({2, 2}));
    model.write(folder.path());
    folder.write("graph.json", R"({"outputs": {"roughness": 0.5}})");
    const Scene scene =
        open(R"({"entities": [{"model": "model.glb"}, {"shape": {}, "material": {"graph": "graph.json"}}]})");
    const Pictures pictures{.size = {1, 1}, .display = {0, 0, 0, 255}};
    EXPECT_THAT(refusal_of([&] { save(pictures, Output::display, folder / "chair.png"); }), HasSubstr("was read"));
    EXPECT_THAT(refusal_of([&] { scene.save(folder / "graph.json"); }), HasSubstr("was read"));
    EXPECT_THAT(refusal_of([&] { scene.material_graphs().at(0).save(folder / "scene.json"); }), HasSubstr("was read"));
    EXPECT_EQ(read_text(folder / "chair.png"), text_of(model.side_files["chair.png"]));
}

TEST_F(Keeping, AFileOfAnotherKindIsNeitherQuotedNorCopied) {
    for (const char* secret : {"hunter2 x\n", "1,2,hunter2\n", R"({"hunter2": 1})"}) {
        folder.write("old.assets/secret", secret);
        for (const char* keys : {R"("entities": [{"shape": {}, "copies": {"file": "old.assets/secret"}}])",
                                 R"("settings": {"grade": {"lut": "old.assets/secret"}})"}) {
            EXPECT_THAT(refusal_of([&] { open(std::string("{") + keys + "}"); }),
                        AllOf(HasSubstr("secret"), Not(HasSubstr("hunter"))));
        }
        const Scene scene = open(R"({"entities": [{"shape": {}, "material": {"graph": "old.assets/secret"}}]})");
        EXPECT_THAT(scene.warnings(),
                    testing::ElementsAre(AllOf(HasSubstr("not a material graph"), Not(HasSubstr("hunter")))));
        EXPECT_EQ(scene.material_graphs().at(0).text(), "");
        saved(scene);
        EXPECT_FALSE(std::filesystem::exists(folder / "scene.assets"));
    }
}

TEST_F(Keeping, APlaceholderKeepsItsKeysUntilItIsRelinked) {
    const std::string entity =
        R"({"name": "chair", "model": "model.glb", "variant": "0", "light": {}, "children": [{"shape": {}}]})";
    const Scene scene =
        open(R"({"environment": {"file": "sky.hdr"}, "entities": [)" + entity + "]}", {.placeholders = true});
    Entity chair = scene.find("chair");
    EXPECT_THAT(chair.load_error().value(), HasSubstr("model.glb"));
    EXPECT_THAT(scene.warnings(), testing::ElementsAre(HasSubstr("sky.hdr"), HasSubstr("model.glb")));
    EXPECT_EQ(saved(scene).at("entities").at(0), Json::parse(entity));
    EXPECT_EQ(saved(scene).at("environment").at("file"), "sky.hdr");

    model_of(make_quad()).write(folder.path());
    chair.update(R"({"model": "model.glb"})", folder.path());
    EXPECT_FALSE(chair.load_error());
    EXPECT_EQ(chair.bounds().value().max.x, 1);
    EXPECT_THROW(open(R"({"entities": [{"model": "../a.glb"}]})", {.confine_to = folder.path(), .placeholders = true}),
                 Error);
}

TEST_F(Keeping, EntitiesStayInTheOrderOfTheirCreation) {
    Scene scene = open(R"({"entities": [{"name": "box", "shape": {}}, {"name": "main", "camera": {}, "shape": {}}]})");
    const EntitySnapshot box = scene.find("box").snapshot();
    scene.find("box").destroy();
    scene.create("late").set_camera(Camera{}).set_mesh(Mesh::box());
    scene.recreate(box);
    EXPECT_THAT(scene.camera_names(), testing::ElementsAre("main", "late"));
    scene.renumber();
    const Json entities = saved(scene).at("entities");
    for (std::uint32_t place = 0; place < 3; ++place) {
        EXPECT_EQ(entities.at(place).at("name"), (std::array{"box", "main", "late"}[place]));
        EXPECT_EQ(scene.object(place + 1).value().entity, entities.at(place).at("name").get<std::string>());
    }
}

TEST_F(Keeping, AShapesSizeThickensItsGlassOnlyInFormat1) {
    const auto passed = [&](int format, const std::string& size, const std::string& material) {
        const std::string text = R"({"format": )" + std::to_string(format) + R"(, "environment": {"gradient":
            {"zenith": [1, 1, 1], "horizon": [1, 1, 1], "ground": [1, 1, 1]}},
            "entities": [{"shape": {"size": )" +
                                 size + R"(}, "material": )" + material + "}]}";
        const auto green_of = [](const Scene& scene) {
            return draw({scene, Camera{}.look_at({0, 0, 9}, {0, 0, 0}), {1, 1}}).linear[1];
        };
        const float green = green_of(open(text));
        saved(open(text));
        EXPECT_NEAR(green_of(load(folder / "scene.json")), green, 1e-3);
        return green;
    };
    model_of(make_quad(),
             Json::parse(R"({"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0}, "extensions": {
        "KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_ior": {"ior": 1},
        "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 1, "attenuationColor": [0.5, 0.5, 0.5]}}})"))
        .write(folder.path());
    for (const char* glass : {R"({"file": "model.glb"})",
                              R"({"base_color": [1, 1, 1], "roughness": 0, "lobes": {"transmission": 1, "ior": 1,
                                  "thickness": 1, "attenuation_distance": 1, "attenuation_color": [0.5, 0.5, 0.5]}})"}) {
        EXPECT_NEAR(passed(2, "[0.2, 0.2, 0.2]", glass), 0.5, 0.01);
        EXPECT_NEAR(passed(2, "[1, 3, 1]", glass), 0.5, 0.01);
        EXPECT_NEAR(passed(1, "[1, 3, 1]", glass), 0.125, 0.01);
    }
}

}  // namespace
}  // namespace oriel::test
