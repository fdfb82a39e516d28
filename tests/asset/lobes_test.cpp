// Blending, lobes and variants, from glTF and through baked files.
#include <gmock/gmock.h>

#include "asset/cook/baked/baked.h"
#include "asset/image/texture.h"
#include "asset/import/model_file.h"
#include "support/cluster_cut.h"
#include "support/gltf/builder.h"
#include "support/gltf/encoders.h"
#include "support/hexadecimal.h"
#include "support/images.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A quad with tangents and three UV sets, in which set n is n everywhere, and with one texture.
Gltf quad_with(const char* material) {
    MeshData quad = make_quad();
    quad.tangents.assign(4, {1, 0, 0, 1});
    Gltf file = model_of(quad, Json::parse(material));
    for (int set = 0; set < 3; ++set) {
        const int accessor = file.add_accessor(std::vector<vec2>(4, vec2(float(set))), "VEC2");
        file["/meshes/0/primitives/0/attributes/TEXCOORD_" + std::to_string(set)] = accessor;
    }
    file.add_texture(encode_png(make_pattern({2, 2})));
    return file;
}

/// By way of a baked file, so that each test covers both.
ModelData load_through_baking(const Gltf& file) {
    const ScratchFolder folder;
    return decode_baked(encode_baked(load_model(file.write(folder.path()))));
}

const ModelData::Primitive& only(const ModelData& model) {
    return model.meshes.at(0).primitives.at(0);
}

TEST(Lobes, EveryFactorIsReadAndEachTextureHasItsColourSpace) {
    const ModelData model = load_through_baking(quad_with(R"({"alphaMode": "BLEND", "extensions": {
        "KHR_materials_ior": {"ior": 2},
        "KHR_materials_specular": {"specularFactor": 0.1, "specularColorFactor": [3, 2, 1],
            "specularTexture": {"index": 0}, "specularColorTexture": {"index": 0}},
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.2, "clearcoatRoughnessFactor": 0.3,
            "clearcoatTexture": {"index": 0}, "clearcoatRoughnessTexture": {"index": 0},
            "clearcoatNormalTexture": {"index": 0, "scale": 4, "texCoord": 1}},
        "KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0], "sheenRoughnessFactor": 0.4,
            "sheenColorTexture": {"index": 0}, "sheenRoughnessTexture": {"index": 0}},
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.5, "anisotropyRotation": 5, "anisotropyTexture": {"index": 0}},
        "KHR_materials_iridescence": {"iridescenceFactor": 0.6, "iridescenceIor": 6, "iridescenceThicknessMinimum": 7,
            "iridescenceThicknessMaximum": 8, "iridescenceTexture": {"index": 0}, "iridescenceThicknessTexture": {"index": 0}},
        "KHR_materials_transmission": {"transmissionFactor": 0.7, "transmissionTexture": {"index": 0}},
        "KHR_materials_volume": {"thicknessFactor": 9, "attenuationDistance": 10, "attenuationColor": [1, 0, 0],
            "thicknessTexture": {"index": 0}},
        "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.8, "diffuseTransmissionColorFactor": [0, 0, 1],
            "diffuseTransmissionTexture": {"index": 0}, "diffuseTransmissionColorTexture": {"index": 0}}}})"));
    EXPECT_EQ(only(model).material->blending, Blending::alpha);
    const MaterialLobes& own = only(model).material->lobes;
    EXPECT_THAT((std::vector{own.specular, own.clearcoat, own.clearcoat_roughness, own.sheen_roughness, own.anisotropy,
                             own.iridescence, own.transmission, own.diffuse_transmission}),
                ElementsAre(0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f, 0.7f, 0.8f));
    EXPECT_THAT((std::vector{own.ior, own.clearcoat_normal_scale, own.anisotropy_radians, own.iridescence_ior,
                             own.iridescence_thickness.x, own.iridescence_thickness.y, own.thickness,
                             own.attenuation_distance}),
                ElementsAre(2, 4, 5, 6, 7, 8, 9, 10));
    EXPECT_EQ(std::tie(own.specular_color, own.sheen_color, own.attenuation_color, own.diffuse_transmission_color),
              std::tuple(vec3(3, 2, 1), vec3(0, 1, 0), vec3(1, 0, 0), vec3(0, 0, 1)));
    for (const TextureSlot* slot : lobe_slots(own)) {
        ASSERT_TRUE(slot->texture);
        EXPECT_EQ(slot->texture->is_srgb(), slot == &own.specular_color_texture || slot == &own.sheen_color_texture ||
                                                slot == &own.diffuse_transmission_color_texture);
    }
    EXPECT_EQ(own.clearcoat_normal_texture.uv_set, 1);
    EXPECT_EQ(decode(*only(model).mesh).uv1.at(0), vec2(1));
}

TEST(Lobes, ExtensionsAtTheirDefaultsCostNothing) {
    const ModelData model =
        load_through_baking(quad_with(R"({"extensions": {"KHR_materials_ior": {}, "KHR_materials_specular": {},
        "KHR_materials_clearcoat": {"clearcoatNormalTexture": {"index": 0}}, "KHR_materials_sheen": {},
        "KHR_materials_anisotropy": {}, "KHR_materials_iridescence": {}, "KHR_materials_transmission": {},
        "KHR_materials_volume": {}, "KHR_materials_diffuse_transmission": {}}})"));
    EXPECT_FALSE(has_lobes(*only(model).material));
    EXPECT_EQ(only(model).material->lobes.clearcoat_normal_texture.texture, nullptr);
}

TEST(Lobes, AnisotropyKeepsTheTangents) {
    const ModelData model =
        load_through_baking(quad_with(R"({"extensions": {"KHR_materials_anisotropy": {"anisotropyStrength": 1}}})"));
    EXPECT_FALSE(decode(*only(model).mesh).tangents.empty());
}

TEST(Lobes, BadValuesAreNamed) {
    const ModelData lenient = load_through_baking(quad_with(R"({"extensions": {"KHR_materials_ior": {"ior": -1}}})"));
    EXPECT_THAT(lenient.warnings,
                ElementsAre(HasSubstr("/materials/0/extensions/KHR_materials_ior/ior must be 0 or more")));
    EXPECT_EQ(only(lenient).material->lobes.ior, 1.5f);
    const std::pair<float MaterialLobes::*, float> faults[] = {{&MaterialLobes::ior, 0.5f},
                                                               {&MaterialLobes::clearcoat, NAN},
                                                               {&MaterialLobes::transmission, 2},
                                                               {&MaterialLobes::thickness, -1},
                                                               {&MaterialLobes::anisotropy_radians, INFINITY}};
    ModelData model = load_through_baking(quad_with("{}"));
    for (const auto& [member, value] : faults) {
        MaterialData material;
        material.lobes.*member = value;
        model.meshes[0].primitives[0].material = std::make_shared<MaterialData>(material);
        EXPECT_THAT(refusal_of([&] { decode_baked(encode_baked(model)); }), HasSubstr("malformed: material 0: "));
    }
}

TEST(Lobes, TransparentTexelsOfABlendedTextureTintNothing) {
    const TextureData texture =
        make_texture(rgba_image({2, 1}, {200, 0, 0, 100, 0, 255, 0, 0}), true, {.blended = true});
    EXPECT_THAT(texture.levels[0], ElementsAre(200, 0, 0, 100, 200, 0, 0, 0));
    EXPECT_THAT(texture.levels[1], ElementsAre(200, 0, 0, 50));
}

TEST(Variants, EachReadsItsOwnCoordinatesFromTheSharedGeometry) {
    Gltf file = quad_with(R"({"emissiveTexture": {"index": 0, "texCoord": 1}})");
    file.add("materials", Json::parse(R"({"name": "bumpy", "normalTexture": {"index": 0, "texCoord": 2}})"));
    file["/extensions/KHR_materials_variants/variants"] = Json::parse(R"([{"name": "a"}, {"name": "b"}])");
    Json& mappings = file["/meshes/0/primitives/0/extensions/KHR_materials_variants/mappings"];
    mappings = Json::parse(R"([{"material": 1, "variants": [1]}])");
    ModelData model = load_through_baking(file);
    EXPECT_THAT(model.variants, ElementsAre("a", "b"));
    EXPECT_THAT(only(model).variant_materials, ElementsAre(testing::Key(1)));
    const MeshData mesh = decode(*only(model).mesh);
    const auto read_by = [&](const TextureSlot& slot) { return (slot.uv_set == 0 ? mesh.uv0 : mesh.uv1).at(0); };
    EXPECT_EQ(read_by(only(model).material->emissive_texture), vec2(1));
    EXPECT_EQ(read_by(only(model).variant_materials.at(1)->normal_texture), vec2(2));
    EXPECT_FALSE(mesh.tangents.empty());

    model.variants.pop_back();
    EXPECT_THAT(refusal_of([&] { decode_baked(encode_baked(model)); }), HasSubstr("variant 1 does not exist"));
    mappings[0]["variants"][0] = 2;
    EXPECT_THAT(load_through_baking(file).warnings, ElementsAre(HasSubstr("/mappings/0/variants/0 is 2, but")));
}

TEST(Baked, AFileOfFormat2StillOpens) {
    const Bytes bytes = from_hexadecimal(
        "4f5249454c4d444c02000000000000002c03000000000000216899e218f1f00601000000010000000100000001010000000000000004"
        "000000000000000a141eff0100000000030000000000000074776f0000803f0000803f0000803f0000803f0000803f0000803e000000"
        "0000000000000000000000803f0000803f000000003f00000000000000803f00000080000000000000803f0000000000000000000001"
        "0102000000000000803f00000000000000000000803f00000000000000000000010102000000000000803f0000000000000000000080"
        "3f00000000000000000000010102000000000000803f00000000000000000000803f0000000000000000000001010200000000000080"
        "3f00000000000000000000803f0000000000000000000001010201000000000000000001000000000100000001000000000000000100"
        "000000000000000000000000000000000000000000000000000000000000000000000000f03f000000000000f03f0000000000000000"
        "00000000010000000000003f0000003f00000000370e353f0000000030000000000000000000003f0000003f00000000040000000100"
        "003f0100003f00000000010000000000003f0000003f000000009509353fe6b1617f0100000000000000000000000000000000000000"
        "0000000000000034000080000000800000000000030100040000003f0000003f00000000f304353f0000000000007f01040000000000"
        "000080800000000000000000000080000000000000000080000000000000000000000000803f00000000000000000000803f00000000"
        "000000000000000000000000010000000000000001000000000000000000000000000000010000000000000003000000000000006f6c"
        "6400000000000000f03f0000000000000000000000000000000000000000000000000000000000000000000000000000f03f00000000"
        "00000000000000000000000000000000000000000000000000000000000000000000f03f000000000000000000000000000000000000"
        "0000000000000000000000000000000000000000f03f0100000000000000000000000000000000000000000000000000000000000000"
        "00000000000000000000000000000000000000000000000000000000000000000000");
    ASSERT_EQ(bytes[8], 2);
    const ModelData model = decode_baked(bytes);
    const MaterialData& material = *only(model).material;
    EXPECT_EQ(std::tie(material.name, material.roughness), std::tuple("two", 0.25f));
    EXPECT_THAT(material.base_color_texture.texture->levels.at(0), ElementsAre(10, 20, 30, 255));
    EXPECT_FALSE(has_lobes(material) || is_translucent(material));
}

}  // namespace
}  // namespace oriel::test
