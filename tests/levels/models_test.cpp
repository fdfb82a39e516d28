// Looking into models, and changing their materials and nodes.
#include "levels/levels.h"

namespace oriel::test {
namespace {

class OpenModel : public Level {
protected:
    /// Writes a textured square called "door", and a small plain one called "knob" in front of it, with a lamp.
    void write_door(const std::string& name, double roughness) {
        Json paint = textured_material();
        paint["name"] = "paint";
        paint["pbrMetallicRoughness"]["roughnessFactor"] = roughness;
        Gltf file;
        file.name = name;
        file.add_texture(encode_png(make_pattern({8, 8})));
        file.add_root_node({{"name", "door"}, {"mesh", file.add_mesh(make_quad(), paint)}, {"children", {1}}});
        file.add("nodes", {{"name", "knob"},
                           {"mesh", file.add_mesh(make_quad(), {{"name", "brass"}})},
                           {"translation", {0, 0, 0.5}},
                           {"scale", {0.25, 0.25, 0.25}},
                           {"extensions", {{"KHR_lights_punctual", {{"light", 0}}}}}});
        file["/extensions/KHR_lights_punctual/lights/0"] = {{"type", "point"}};
        file.write(folder.path());
    }

    Scene door(const std::string& keys, const std::string& model = "door.glb") const {
        return parse(R"({"name": "door", "model": ")" + model + "\"" + keys +
                     R"(}, {"position": [0, 0, 4], "camera": {}})");
    }

    void SetUp() override { write_door("door.glb", 1); }
};

TEST_F(OpenModel, AnOverrideGivesThePictureOfAModelThatHasThoseValues) {
    write_door("glossy.glb", 0.2);
    const Pictures expected = draw(door("", "glossy.glb"));
    EXPECT_FALSE(same_pictures(draw(door("")), expected));
    const Scene one = door(R"(, "materials": [{"name": "paint", "override": {"roughness": 0.2}}])");
    const Scene all =
        door(R"(, "override": {"roughness": 0.2}, "materials": [{"name": "brass", "override": {"roughness": 1}}])");
    for (const Scene& scene : {one, all, reloaded(one), reloaded(all)})
        EXPECT_TRUE(same_pictures(draw(scene), expected));

    Entity entity = all.find("door").set_material(Material::create());
    EXPECT_TRUE(same_pictures(draw(all), draw(door(R"(, "material": {})"))));
    entity.set_material(std::nullopt);
    EXPECT_TRUE(same_pictures(draw(all), expected));
    EXPECT_EQ(entity.set("override.lobes.clearcoat", 0.5).get("override.roughness"), "0.2");
    EXPECT_THAT(refusal_of([&] { door(R"(, "override": {"normal_texture": "gone.png"})"); }),
                HasSubstr("/override/normal_texture"));
}

TEST_F(OpenModel, AnOverrideCanReplaceOrRemoveATexture) {
    const Pictures plain =
        draw(door(R"(, "override": {"unlit": true, "base_color_texture": "", "base_color": [0.5, 0.25, 1]})"));
    const std::size_t corner = std::size_t{16} * 64 + 16;
    EXPECT_NEAR(plain.linear[4 * corner + 1], 0.25, 0.01);
    const Bytes red = encode_png(make_image({1, 1}, PixelFormat::rgba8, Bytes{255, 0, 0, 255}));
    write_file(folder / "red.png", red);
    const Pictures painted = draw(reloaded(door(R"(, "override": {"unlit": true, "base_color_texture": "red.png"})")));
    EXPECT_NEAR(painted.linear[4 * corner], 1, 0.01);
    EXPECT_NEAR(painted.linear[4 * corner + 1], 0, 0.01);
}

TEST_F(OpenModel, ItsNodesMaterialsAndVerticesCanBeRead) {
    const Model model = Model::load(folder / "door.glb");
    const std::vector<ModelNode> nodes = model.nodes();
    ASSERT_EQ(nodes.size(), 2);
    EXPECT_EQ(nodes[1].parent, 0);
    EXPECT_TRUE(nodes[1].has_light);
    EXPECT_EQ(nodes[1].transform.scale.x, 0.25);
    EXPECT_EQ(nodes[1].materials, std::vector<std::string>{"brass"});
    EXPECT_EQ(model.material("paint").base_color_texture.texture.size().width, 8);

    const MeshArrays mesh = model.primitives("knob").at(0);
    ASSERT_EQ(mesh.positions.size(), 12);
    EXPECT_EQ(mesh.indices.size(), 6);
    for (std::size_t vertex = 0; vertex < 4; ++vertex) {
        EXPECT_NEAR(std::abs(mesh.positions[3 * vertex]), 1, 1e-4);
        EXPECT_NEAR(mesh.uv0[2 * vertex], (mesh.positions[3 * vertex] + 1) / 2, 1e-3);
    }
}

TEST_F(OpenModel, ANodeIsPosedHiddenOrClassedAndStaysSo) {
    const Scene posed =
        reloaded(door(R"(, "class_id": 3, "nodes": [{"name": "knob", "position": [0, 0, 1], "class_id": 9}])"));
    const Pictures pictures = draw(posed);
    const std::size_t middle = middle_of(pictures);
    EXPECT_NEAR(pictures.depth[middle], 3, 1e-4);
    EXPECT_EQ(pictures.classes[middle], 9);
    EXPECT_EQ(pictures.classes[middle + 15], 3);
    EXPECT_EQ(posed.object(pictures.ids[middle]).value().class_node, "knob");

    posed.find("door").set_node_visible("knob", false);
    for (const Scene& scene : {posed, reloaded(posed)}) {
        EXPECT_NEAR(draw(scene).depth[middle], 4, 1e-4);
        EXPECT_NEAR(scene.cast_ray({{0, 0, 4}, {0, 0, -1}}).value().distance, 4, 1e-4);
        EXPECT_NEAR(*static_cast<const float*>(
                        shared_engine().cast_rays(scene, std::array{Ray{{0, 0, 4}, {0, 0, -1}}}).distances.data()),
                    4, 1e-4);
        EXPECT_EQ(scene.summary().lights, 0);
    }
    posed.find("door").set_node_visible("knob", true);
    EXPECT_TRUE(same_pictures(draw(posed), pictures));
    EXPECT_THAT(refusal_of([&] { door(R"(, "nodes": [{"name": "knub"}])"); }),
                AllOf(HasSubstr("/nodes/0/name"), HasSubstr("knob")));
}

TEST_F(OpenModel, MetadataIsKeptAsItIs) {
    const std::string text = R"({"z":[1,2.5,null,{"a":"é\n"}],"big":18446744073709551615,"model":"no.glb"})";
    EXPECT_EQ(reloaded(door(R"(, "metadata": )" + text)).find("door").metadata(), text);
    Scene scene;
    Entity entity = scene.create().set_metadata(" \"word\" ");
    EXPECT_EQ(scene.create().restore(entity.snapshot()).metadata(), "\"word\"");
    EXPECT_THAT(refusal_of([&] { entity.set_metadata("{"); }), HasSubstr("metadata"));
    const std::string deep = std::string(255, '[') + "1" + std::string(255, ']');
    EXPECT_THAT(refusal_of([&] {
                    entity.set_metadata(deep);
                    scene.save(folder / "deep.json");
                }),
                HasSubstr("nest"));
}

TEST_F(OpenModel, ASceneIsDrawnWithItsOwnSettingsUnlessOthersAreGiven) {
    Scene scene = door("");
    scene.set_settings(one_sample().set("exposure.auto", false).set("exposure.scale", 0.25));
    const View view{scene, scene.default_camera({16, 16}), {16, 16}};
    const auto display = [&](const Settings& settings) {
        return shared_engine().render_still(view, settings).views[0].display;
    };
    EXPECT_EQ(display({}), display(scene.settings()));
    EXPECT_NE(display(one_sample()), display({}));
    expect_no_validation_messages();
}

}  // namespace
}  // namespace oriel::test
