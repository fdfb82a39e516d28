#include <gmock/gmock.h>

#include "asset/cook/baked/baked.h"
#include "asset/import/model_file.h"
#include "asset/input_limits.h"
#include "support/cluster_cut.h"
#include "support/gltf/animated.h"
#include "support/hexadecimal.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string animated_primitive = "/meshes/0/primitives/0";

ModelData load_animated(const Gltf& file) {
    return load_model(file.write(ScratchFolder().path()));
}

const ClusterMesh& animated_mesh(const ModelData& model) {
    return *model.meshes.at(0).primitives.at(0).mesh;
}

TEST(Animation, WhatIsMalformedCostsOnlyItselfAndIsNamed) {
    const std::string sampler = "/animations/0/samplers/0", channel = "/animations/0/channels/0";
    const auto set = [](const std::string& pointer, const Json& value) {
        return [=](Gltf& file) { file[pointer] = value; };
    };
    const auto set_data = [](const std::string& pointer, const auto& values, const char* type) {
        return [=](Gltf& file) { file[pointer] = file.add_accessor(values, type); };
    };
    const std::size_t vertices = Tube().at(0).positions.size();
    const std::pair<std::string, std::function<void(Gltf&)>> faults[] = {
        {channel + "/sampler is 7", set(channel + "/sampler", 7)},
        {channel + "/target/node is 9", set(channel + "/target/node", 9)},
        {channel + "/target is missing", set(channel + "/target", nullptr)},
        {sampler + "/interpolation must be STEP", set(sampler + "/interpolation", "BEZIER")},
        {sampler + "/output has 2 elements, but its 2 times need 6", set(sampler + "/interpolation", "CUBICSPLINE")},
        {"/type must be VEC3 for its use", set(channel + "/target/path", "scale")},
        {sampler + "/input has the time 1 after 2", set_data(sampler + "/input", std::vector<float>{2, 1}, "SCALAR")},
        {sampler + "/input has no times", set_data(sampler + "/input", std::vector<float>(), "SCALAR")},
        {sampler + "/output has a value that is NaN", set_data(sampler + "/output", std::vector(2, vec4(NAN)), "VEC4")},
        {sampler + "/input takes the clips past the limit",
         [&](Gltf& file) { file["/accessors"][int(file[sampler + "/input"])]["count"] = 1 << 29; }},
        {"/skins/0/joints/1 is 40", set("/skins/0/joints/1", 40)},
        {"/skins/0/inverseBindMatrices has 2 matrices for 3 joints", set("/skins/0/joints/2", 1)},
        {"/nodes/0/skin is 1", set("/nodes/0/skin", 1)},
        {"/WEIGHTS_0 is missing", set(animated_primitive + "/attributes/WEIGHTS_0", nullptr)},
        {"/targets/1/POSITION has 3 elements",
         set_data(animated_primitive + "/targets/1/POSITION", std::vector(3, vec3(0)), "VEC3")},
    };
    for (const auto& [message, damage] : faults) {
        Gltf file = Tube().file();
        damage(file);
        const ModelData model = load_animated(file);
        EXPECT_THAT(model.warnings, testing::Contains(AllOf(HasSubstr("model.glb: "), HasSubstr(message))));
        EXPECT_EQ(animated_mesh(model).triangle_count, Tube().at(0).indices.size() / 3) << message;
    }

    Gltf file = Tube().file();
    set_data(animated_primitive + "/attributes/WEIGHTS_0", std::vector(vertices, vec4(2, -0.001, 0, 0)), "VEC4")(file);
    EXPECT_THAT(animated_mesh(load_animated(file)).deformation->influences,
                testing::Each(testing::Field(&Influence::weight, 1)));
    file[animated_primitive + "/attributes/JOINTS_32"] = 0;
    EXPECT_THAT(refusal_of([&] { load_animated(file); }), HasSubstr("/JOINTS_32 is past the limit"));
    file[animated_primitive + "/targets"] = Json(limits::morph_targets + 1, Json::object());
    EXPECT_THAT(refusal_of([&] { load_animated(file); }), HasSubstr("/targets has 4097 elements"));
}

TEST(Animation, TargetsOfTextureCoordinatesStayAtTheirDefaultWeightsAndSaySo) {
    Gltf file = model_of(make_quad());
    file[animated_primitive + "/targets/0/TEXCOORD_0"] = file.add_accessor(std::vector(4, vec2(4, 0)), "VEC2");
    file["/meshes/0/weights"] = Json::array({0.5});
    const ModelData still = load_animated(file);
    EXPECT_THAT(still.warnings, testing::IsEmpty());
    EXPECT_THAT(decode(animated_mesh(still)).uv0, testing::Each(testing::Truly([](vec2 uv) { return uv.x >= 2; })));
    add_channel(file, 0, 0, "weights", {0, 1}, {0, 1});
    EXPECT_THAT(load_animated(file).warnings, ElementsAre(HasSubstr("/meshes/0 morphs texture coordinates")));
}

TEST(Animation, TrianglesThatOnlyATargetOpensAreKept) {
    MeshData shut = make_quad();
    shut.positions[0] = shut.positions[2];
    shut.positions[1] = shut.positions[3];
    Gltf file = model_of(shut);
    file[animated_primitive + "/targets/0/POSITION"] =
        file.add_accessor(std::vector<vec3>{{0, 1, 0}, {0, 1, 0}, {0, 0, 0}, {0, 0, 0}}, "VEC3");
    EXPECT_EQ(decode(animated_mesh(load_animated(file))).indices.size(), 6);
}

TEST(Animation, AValidChecksumDoesNotExcuseABadSkinOrClip) {
    const ModelData sound = load_animated(Tube().file());
    EXPECT_EQ(encode_baked(decode_baked(encode_baked(sound))), encode_baked(sound));
    using M = ModelData;
    using D = Deformation;
    const std::pair<const char*, std::function<void(M&, D&)>> faults[] = {
        {"joint or weight is out of range", [](M&, D& own) { own.influences[3].joint = 3; }},
        {"do not sum to 1", [](M&, D& own) { own.influences[0].weight = 2; }},
        {"out of bounds", [](M&, D& own) { own.vertices.back().influence_count = 9; }},
        {"out of bounds", [](M&, D& own) { own.deltas.pop_back(); }},
        {"morph target is malformed", [](M&, D& own) { own.deltas[0].target = 2; }},
        {"vertex that its deformation lacks", [](M&, D& own) { own.vertices.pop_back(); }},
        {"attributes are not those", [](M&, D& own) { own.has_normals = own.has_tangents = false; }},
        {"not those of its mesh", [](M&, D& own) { own.joint_count += 1; }},
        {"not those of its mesh", [](M& model, D&) { model.nodes[0].morph_weights.pop_back(); }},
        {"not those of its mesh", [](M& model, D&) { model.nodes[0].skin.reset(); }},
        {"skin or its mesh does not exist", [](M& model, D&) { model.nodes[0].skin = 1; }},
        {"joint is malformed", [](M& model, D&) { model.skins[0].joints[0] = 4; }},
        {"counts are wrong", [](M& model, D&) { model.skins[0].joint_from_mesh.pop_back(); }},
        {"does not exist", [](M& model, D&) { model.clips[0].channels[0].node = 4; }},
        {"does not exist", [](M& model, D&) { model.clips[0].channels[0].values = 99; }},
        {"do not match", [](M& model, D&) { model.clips[0].channels[0].interpolation = Interpolation::cubic; }},
        {"missing or fall", [](M& model, D&) { model.tracks[0] = {1, 0}; }},
        {"not finite", [](M& model, D&) { model.tracks[1][0] = NAN; }},
        {"no rest pose", [](M& model, D&) { model.nodes[3].trs.reset(); }},
    };
    for (const auto& [message, damage] : faults) {
        ModelData model = sound;
        const auto mesh = std::make_shared<ClusterMesh>(animated_mesh(sound));
        const auto deformation = std::make_shared<Deformation>(*mesh->deformation);
        mesh->deformation = deformation;
        model.meshes[0].primitives[0].mesh = mesh;
        damage(model, *deformation);
        EXPECT_THAT(refusal_of([&] { decode_baked(encode_baked(model)); }), HasSubstr(message));
    }
}

TEST(Animation, ABakedFileOfFormat1StillOpens) {
    const std::string_view hexadecimal =
        "4f5249454c4d444c0100000000000000d50200000000000044ef211e12d23d1600000000010000000000000000000000000000803f00"
        "00803f0000803f0000803f0000803f0000803f0000000000000000000000000000803f0000803f000000003f00000000000000803f00"
        "000000000000000000803f00000000000000000000010102000000000000803f00000000000000000000803f00000000000000000000"
        "010102000000000000803f00000000000000000000803f00000000000000000000010102000000000000803f00000000000000000000"
        "803f00000000000000000000010102000000000000803f00000000000000000000803f00000000000000000000010102000000000001"
        "000000000100000001000000000000000100000000000000000000000000000000000000000000000000000000000000000000000000"
        "f03f000000000000f03f000000000000000000000000010000000000003f0000003f00000000370e353f000000002c00000000000000"
        "0000003f0000003f00000000040000000100003f0100003f00000000010000000000003f0000003f000000009509353fe6b1617f0100"
        "0000000000000000000000000000000000000000000000000034000080000000800000000000030100000000003f0000003f00000000"
        "f304353f0000000000007f01040000000000000080800000000000000000000080000000000000000080000000000000000000000000"
        "000000000000000000000000000001000000000000000100000000000000000000000000000001000000000000000300000000000000"
        "6f6c6400000000000000f03f0000000000000000000000000000000000000000000000000000000000000000000000000000f03f0000"
        "000000000000000000000000000000000000000000000000000000000000000000000000f03f0000000000000000000000000000f03f"
        "00000000000000400000000000000840000000000000f03f010000000000000000000000000000000000000000000000000000000000"
        "00";
    const Bytes bytes = from_hexadecimal(hexadecimal);
    ASSERT_EQ(bytes[8], 1);
    const ModelData model = decode_baked(bytes);
    EXPECT_EQ(model.nodes.at(0).name, "old");
    EXPECT_TRUE(model.has_up_axis);
    EXPECT_EQ(model.nodes[0].parent_from_node[3], dvec4(1, 2, 3, 1));
    EXPECT_THAT(sorted_triangles(decode(animated_mesh(model))),
                ElementsAre(Triangle{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}));
}

}  // namespace
}  // namespace oriel::test
