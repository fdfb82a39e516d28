#include "asset/import/model_file.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "asset/input_limits.h"
#include "support/cluster_cut.h"
#include "support/gltf/twins.h"
#include "support/refusal.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string primitive = "/meshes/0/primitives/0";

ModelData load(const Gltf& file) {
    const ScratchFolder folder;
    return load_model(file.write(folder.path()));
}

/// A triangle in the scene, as everything that shading reads at each corner.
struct Face {
    std::array<std::vector<double>, 3> corners;
    std::shared_ptr<const MaterialData> material;
};

void add_faces(std::vector<Face>& faces, const ModelData::Primitive& own, const dmat4& transform) {
    const MeshData mesh = decode(*own.mesh);
    const dmat3 linear(transform);
    const double sign = glm::determinant(linear) < 0 ? -1 : 1;
    const dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                          glm::cross(linear[0], linear[1]));
    if (cofactors == dmat3(0)) return;
    for (std::size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        Face face{.material = own.material};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const uint vertex = mesh.indices[triangle * 3 + (sign < 0 ? 2 - corner : corner)];
            const auto add = [&](const auto& vector) {
                for (int i = 0; i < vector.length(); ++i) face.corners[corner].push_back(vector[i]);
            };
            add(transform * dvec4(mesh.positions[vertex], 1));
            const dvec3 normal = mesh.normals.empty() ? face_vector(mesh, triangle) : dvec3(mesh.normals[vertex]);
            if (own.mesh->topology == Topology::triangles) add(glm::normalize(cofactors * normal * sign));
            if (!mesh.tangents.empty() && own.material->normal_texture.texture)
                add(dvec4(linear * dvec3(mesh.tangents[vertex]), mesh.tangents[vertex].w * sign));
            add(own.material->base_color * (mesh.colors.empty() ? vec4(1) : mesh.colors[vertex]));
            add(vec2(own.material->metallic, own.material->roughness));
            for (const TextureSlot* slot : texture_slots(*own.material)) {
                if (slot->texture) add(slot->transform * vec3((slot->uv_set == 0 ? mesh.uv0 : mesh.uv1).at(vertex), 1));
            }
        }
        faces.push_back(face);
    }
}

std::vector<Face> faces_of(const ModelData& model) {
    std::vector<Face> faces;
    std::vector<dmat4> placed;
    for (const ModelData::Node& node : model.nodes) {
        placed.push_back((node.parent ? placed[*node.parent] : dmat4(1)) * node.parent_from_node);
        if (!node.mesh) continue;
        for (const dmat4& copy : node.copies.empty() ? std::vector{dmat4(1)} : node.copies) {
            for (const ModelData::Primitive& own : model.meshes[*node.mesh].primitives)
                add_faces(faces, own, placed.back() * copy);
        }
    }
    return faces;
}

bool same_texels(const MaterialData& one, const MaterialData& other, int tolerance) {
    return std::ranges::equal(
        texture_slots(one), texture_slots(other), [&](const TextureSlot* a, const TextureSlot* b) {
            if (!a->texture || !b->texture) return a->texture == b->texture;
            return a->texture->is_srgb() == b->texture->is_srgb() &&
                   std::ranges::equal(uncompressed(a->texture)->bytes(), uncompressed(b->texture)->bytes(),
                                      [&](int x, int y) { return std::abs(x - y) <= tolerance; });
        });
}

bool alike(const Face& one, const Face& other, int texel_tolerance) {
    const auto near = [](const auto& a, const auto& b) {
        return std::ranges::equal(a, b, [](double x, double y) { return std::abs(x - y) < 5e-4; });
    };
    for (int turn = 0; turn < 3; ++turn) {
        const auto matches = [&](int corner) { return near(one.corners[corner], other.corners[(corner + turn) % 3]); };
        if (matches(0) && matches(1) && matches(2)) return same_texels(*one.material, *other.material, texel_tolerance);
    }
    return false;
}

TEST(Gltf, EveryInputLoadsAsItsTwin) {
    for (const Twins& pair : all_twins()) {
        SCOPED_TRACE(pair.name);
        const ModelData input = load(pair.input);
        if (pair.warning.empty()) {
            EXPECT_THAT(input.warnings, testing::IsEmpty());
        } else {
            EXPECT_THAT(input.warnings, ElementsAre(AllOf(HasSubstr(pair.input.name), HasSubstr(pair.warning))));
        }
        if (!pair.same_data) continue;
        const std::vector<Face> faces = faces_of(input), expected = faces_of(load(pair.twin));
        EXPECT_FALSE(expected.empty());
        EXPECT_EQ(faces.size(), expected.size());
        EXPECT_TRUE(std::ranges::all_of(expected, [&](const Face& face) {
            return std::ranges::any_of(faces,
                                       [&](const Face& other) { return alike(face, other, pair.texel_tolerance); });
        }));
    }
}

TEST(Gltf, EachUseOfAnImageHasItsOwnColourSpace) {
    const ModelData model = load(twins("OneImageAsColourAndData").input);
    const MaterialData& material = *model.meshes[0].primitives[0].material;
    EXPECT_TRUE(material.base_color_texture.texture->is_srgb());
    EXPECT_FALSE(material.metallic_roughness_texture.texture->is_srgb());
}

TEST(Gltf, ReadsCamerasLightsAndEmission) {
    Gltf file = model_of(make_quad(), Json::parse(R"({"emissiveFactor": [1, 0.5, 0], "doubleSided": true,
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})"));
    file["/cameras/0"] = Json::parse(R"({"name": "top", "type": "orthographic",
        "orthographic": {"xmag": 9, "ymag": 3, "znear": 0, "zfar": 7}})");
    file["/extensions/KHR_lights_punctual/lights/0"] =
        Json::parse(R"({"type": "spot", "intensity": 20, "range": 5, "spot": {"outerConeAngle": 0.5}})");
    file.add_root_node(Json::parse(R"({"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}})"));
    const ModelData model = load(file);
    EXPECT_EQ(model.meshes[0].primitives[0].material->emissive, vec3(4, 2, 0));
    EXPECT_TRUE(model.meshes[0].primitives[0].material->double_sided);
    EXPECT_EQ(model.nodes[1].camera_name, "top");
    EXPECT_THAT(*model.nodes[1].camera, testing::FieldsAre(true, testing::_, 6, 0, 7, 3));
    EXPECT_THAT(*model.nodes[1].light,
                testing::FieldsAre(LightType::spot, vec3(1), 20, 5, 0, 0.5f, true, 0, 0, vec2(1), all_layers));
}

TEST(Gltf, PointsWithoutNormalsAreUnlit) {
    EXPECT_EQ(load(twins("Points").input).meshes[0].primitives[0].material->master, MasterMaterial::unlit);
}

TEST(Gltf, WhatIsNotDrawnIsWarnedOf) {
    Gltf file = model_of(make_quad());
    file["/extensionsUsed"] = {"KHR_materials_subsurface", "KHR_materials_unlit", "EXT_lights_ies"};
    file["/animations/0/channels/0/target/path"] = "pointer";
    const ModelData model = load(file);
    EXPECT_THAT(model.warnings,
                ElementsAre(HasSubstr("/animations"), HasSubstr("KHR_materials_subsurface, EXT_lights_ies")));
}

TEST(Gltf, AnEmptySceneHasNoNodes) {
    EXPECT_TRUE(load({}).nodes.empty());
}

TEST(Gltf, HiddenNodesKeepOnlyTheirCameras) {
    Gltf file = model_of(make_quad());
    file["/cameras/0"] = Json::parse(R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
    file["/extensions/KHR_lights_punctual/lights/0/type"] = "point";
    const int child = file.add("nodes", Json::parse(R"({"mesh": 0, "camera": 0,
        "extensions": {"KHR_lights_punctual": {"light": 0}, "KHR_node_visibility": {"visible": true}}})"));
    file.add_root_node({{"children", {child}}, {"extensions", {{"KHR_node_visibility", {{"visible", false}}}}}});
    const ModelData model = load(file);
    EXPECT_EQ(faces_of(model).size(), 2);
    EXPECT_TRUE(model.nodes.back().camera && !model.nodes.back().light);
}

TEST(Gltf, ModelsShareEqualImages) {
    const Gltf file = twins("Fan").input;
    const ModelData one = load(file), other = load(file);
    const auto texture_of = [](const ModelData& model) {
        return model.meshes[0].primitives[0].material->base_color_texture.texture;
    };
    EXPECT_NE(texture_of(one), nullptr);
    EXPECT_EQ(texture_of(one), texture_of(other));
}

struct Fault {
    const char* twins;
    std::string pointer;
    Json value;
    std::string message;

    Gltf file() const {
        Gltf file = test::twins(twins).input;
        file[pointer] = value;
        return file;
    }
};

const std::string meshopt = "/bufferViews/0/extensions/EXT_meshopt_compression";
const std::string draco = primitive + "/extensions/KHR_draco_mesh_compression";

/// Each costs its file all that it draws.
const Fault losses[] = {
    {"Fan", "/accessors/0/count", 100, "/accessors/0 needs 1200 bytes, but its buffer view has 48"},
    {"Fan", "/accessors/0/count", 1'000'000'000, "/accessors/0 needs 12000000000 bytes"},
    {"Fan", "/accessors/0/count", 1e12, "/accessors/0/count is 1000000000000, past the limit"},
    {"Fan", "/accessors/0/count", -1, "/accessors/0/count must be a whole number"},
    {"Fan", "/accessors/0/count", 1, primitive + "/indices has the index"},
    {"Fan", "/accessors/0/type", "VEC2", "/accessors/0/type must be VEC3"},
    {"Fan", "/accessors/0/componentType", 1, "/accessors/0/componentType"},
    {"Fan", "/bufferViews/0/byteOffset", 1e9, "/bufferViews/0 needs 1000000048 bytes"},
    {"Fan", "/bufferViews/0/byteStride", 4, "/bufferViews/0/byteStride is 4"},
    {"Fan", "/nodes/0/mesh", 9, "/nodes/0/mesh is 9, but /meshes has"},
    {"Fan", "/nodes/0/scale", {1, 2}, "/nodes/0/scale must have 3 elements"},
    {"Fan", "/nodes/0/translation", {1, nullptr, 3}, "/nodes/0/translation/1 is missing"},
    {"Fan", primitive + "/mode", 7, primitive + "/mode must be 0 to 6"},
    {"SparseWithoutBufferView", "/accessors/0/count", 1'000'000'000,
     "/accessors/0/count is 1000000000 with no buffer view"},
    {"SparseWithoutBufferView", "/accessors/0/count", 3, "/accessors/0/sparse/indices has the index 3"},
    {"MeshoptWithoutFallback", meshopt + "/count", 1e9, meshopt + "/count promises 12000000000 bytes"},
    {"MeshoptWithoutFallback", meshopt + "/byteLength", 100, meshopt + " has truncated or damaged data"},
    {"MeshoptWithoutFallback", meshopt + "/filter", "QUATERNION", meshopt + "/filter"},
    {"Draco", "/bufferViews/5/byteLength", 100, draco + " has truncated or damaged data"},
};

TEST(GltfRefusal, NamesTheFileAndTheField) {
    std::vector<Fault> faults = {
        {"Fan", "/asset/version", "1.0", "/asset/version is '1.0'; convert"},
        {"Fan", "/asset/minVersion", "2.1", "/asset/minVersion is '2.1'"},
        {"Fan", "/extensionsRequired", {"EXT_unheard_of"}, "/extensionsRequired/0 requires EXT_unheard_of"},
        {"Fan", "/buffers/0/uri", "absent.bin", "absent.bin: cannot be read"},
        {"Fan", "/buffers/0/uri", "https://models.invalid/a.bin",
         "/buffers/0/uri is 'https://models.invalid/a.bin', and nothing is fetched"},
    };
    faults.insert(faults.end(), std::begin(losses), std::end(losses));
    for (const Fault& fault : faults) {
        EXPECT_THAT(refusal_of([&] { load(fault.file()); }), AllOf(HasSubstr("model.glb: "), HasSubstr(fault.message)));
    }
}

TEST(GltfFlaw, ThatCostsAMeshSparesTheOthers) {
    for (const Fault& fault : losses) {
        Gltf file = fault.file();
        file.add_root_node({{"mesh", file.add_mesh(make_quad())}});
        const ModelData model = load(file);
        EXPECT_EQ(faces_of(model).size(), 2) << fault.message;
        EXPECT_THAT(model.warnings, testing::Contains(HasSubstr(fault.message)));
    }
}

TEST(GltfFlaw, OfAnyOtherPartCostsNoTriangle) {
    const Json no_planes =
        Json::parse(R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0, "zfar": 0}}])");
    const Fault faults[] = {
        {"Fan", "/accessors/2/count", 3, primitive + "/attributes/NORMAL has 3 elements"},
        {"Fan", "/images/0/uri", "http://models.invalid/a.png",
         "'http://models.invalid/a.png', and nothing is fetched"},
        {"Fan", "/images/0/uri", "data:image/png;base64,$", "/images/0/uri has the byte 0x24"},
        {"Fan", "/images/0/bufferView", 0, "/images/0 is not a PNG, JPEG, WebP or KTX2 image"},
        {"Fan", "/images/0", nullptr, "/images/0 has neither a uri nor a bufferView"},
        {"Fan", "/bufferViews/4/byteLength", 70, "/images/0 is a truncated PNG image"},
        {"Fan", "/textures/0", Json::object(), "/textures/0 has no image"},
        {"Fan", "/textures/0/extensions/KHR_texture_basisu/source", 7, "its fallback is drawn"},
        {"Fan", "/textures/0/sampler", 7, "/textures/0/sampler is 7"},
        {"Fan", "/materials/0/alphaMode", "CLEAR", "/materials/0/alphaMode must be"},
        {"Fan", "/materials/0/pbrMetallicRoughness/baseColorFactor", {1, 1, 1}, "the first three are read"},
        {"Fan", "/materials/0/name", 7, "/materials/0/name must be a string"},
        {"Fan", "/materials/0/doubleSided", 1, "/materials/0/doubleSided is 1; it is read as true"},
        {"Fan", primitive + "/material", 7, primitive + "/material is 7"},
        {"Fan", "/nodes/0/children", {0}, "/nodes/0/children has node 0, which closes a cycle"},
        {"Fan", "/nodes/0/children", {7}, "/nodes/0/children/0 is 7"},
        {"Fan", "/nodes/0/translation", {0, "0", 0}, "/nodes/0/translation/1 is a number in quotes"},
        {"Fan", "/nodes/0/camera", 0, "the camera is left out"},
        {"Fan", "/nodes/0/skin", 0, "drawn without the skin"},
        {"Fan", "/nodes/0/extensions/KHR_lights_punctual/light", 0, "the light is left out"},
        {"Fan", "/animations/0/channels/0/target", {{"node", 7}, {"path", "scale"}}, "the channel is not played"},
        {"Fan", "/extensionsRequired", {"KHR_techniques_webgl"}, "ignored: KHR_techniques_webgl"},
        {"Fan", "/scene", 3, "/scene is 3"},
        {"Fan", "/scenes/0", "main", "/scenes/0 must be an object"},
        {"Fan", "/asset", nullptr, "/asset is missing"},
        {"Fan", "/nodes/0/extensions", "none", "/nodes/0/extensions must be an object"},
        {"Fan", "/bufferViews/0/byteLength", 1e6, "/bufferViews/0 needs 1000000 bytes"},
        {"Fan", "/textures/0/extensions/EXT_texture_webp/source", 7, "its fallback is drawn"},
        {"Draco", draco + "/attributes/NORMAL", 9, draco + "/attributes/NORMAL is 9"},
        {"EightJointsOnAScaledNode", "/skins/0/joints", {1, 2}, primitive + "/attributes/JOINTS_0 has the joint 2"},
    };
    for (const Fault& fault : faults) {
        const ModelData model = load(fault.file());
        EXPECT_EQ(faces_of(model).size(), faces_of(load(twins(fault.twins).input)).size()) << fault.message;
        EXPECT_THAT(model.warnings, testing::Contains(AllOf(HasSubstr("model.glb: "), HasSubstr(fault.message))));
    }
    Gltf file = model_of(make_quad());
    file["/cameras"] = no_planes;
    file["/nodes/0/camera"] = 0;
    EXPECT_THAT(load(file).nodes[0].camera.value(),
                testing::FieldsAre(false, 1, testing::_, testing::Gt(0), INFINITY, 0));
}

TEST(GltfFlaw, WhoseMeaningIsClearLeavesTheMeshAsItWas) {
    const MeshData quad = make_quad();
    Gltf sound = model_of(quad);
    sound["/nodes/0/translation"] = {1, 2, 3};
    Gltf file = sound;
    file["/nodes/0/matrix"] = file["/nodes/0/scale"] = Json::array();
    file["/nodes/0/skin"] = 0;
    file["/skins/0/joints"] = {file.add_root_node({{"translation", {9, 0, 0}}})};
    file.add_root_node("no node");
    file["/accessors/" + file[primitive + "/indices"].dump() + "/componentType"] = 5124;
    file[primitive + "/attributes/TANGENT"] = file.add_accessor(std::vector(quad.positions.size(), vec4(0)), "VEC4");
    std::vector<vec3> uvs;
    uvs.reserve(quad.uv0.size());
    for (const vec2 uv : quad.uv0) uvs.emplace_back(uv, 5);
    file[primitive + "/attributes/TEXCOORD_0"] = file.add_accessor(uvs, "VEC3");

    const ModelData model = load(file), expected = load(sound);
    EXPECT_EQ(faces_of(model).at(1).corners, faces_of(expected).at(1).corners);
    EXPECT_FALSE(model.nodes[0].skin);
    const MeshData mesh = decode(*model.meshes[0].primitives[0].mesh);
    EXPECT_EQ(mesh.uv0, decode(*expected.meshes[0].primitives[0].mesh).uv0);
    EXPECT_NEAR(mesh.tangents.at(0).x, 1, 1e-3);
}

TEST(GltfFlaw, OfOneCornerCostsItsTriangles) {
    for (const float coordinate : {std::nanf(""), 1e30f}) {
        MeshData mesh = make_quad();
        const auto lone =
            std::ranges::find_if(mesh.indices, [&](uint i) { return std::ranges::count(mesh.indices, i) == 1; });
        mesh.positions[*lone].y = coordinate;
        const ModelData model = load(model_of(mesh));
        EXPECT_EQ(faces_of(model).size(), 1);
        EXPECT_EQ(model.meshes[0].primitives[0].mesh->bounds.max, dvec3(1, 1, 0));
        EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("POSITION has a coordinate that is NaN or past the limit")));
    }
}

TEST(GltfFlaw, ANodeIsDrawnAndMovedUnderEachOfItsParents) {
    Gltf file = model_of(make_quad());
    file["/scenes/0/nodes"] = {0};  // as well as below the others
    for (const int x : {-4, 4}) file.add_root_node({{"children", {0}}, {"translation", {x, 0, 0}}});
    file["/animations/0/samplers/0"] = {{"input", file.add_accessor(std::vector{0.0f}, "SCALAR")},
                                        {"output", file.add_accessor(std::vector{vec3(1)}, "VEC3")}};
    file["/animations/0/channels/0"] = {{"sampler", 0}, {"target", {{"node", 0}, {"path", "scale"}}}};
    const ModelData model = load(file);
    const std::vector<Face> faces = faces_of(model);
    ASSERT_EQ(faces.size(), 4);
    EXPECT_LT(faces.front().corners[0][0], -2);
    EXPECT_GT(faces.back().corners[0][0], 2);
    EXPECT_EQ(model.clips.at(0).channels.size(), 2);
}

TEST(GltfFlaw, TokensAndBytesThatJsonLacksAreReadPast) {
    const ScratchFolder folder;
    const ModelData model = load_model(folder.write("a.gltf",
                                                    "{\"asset\": {\"version\": \"2.0\"}, \"extras\": [NaN, -Infinity], "
                                                    "\"nodes\": [{\"name\": \"NaN caf\xe9 é\"}]}"));
    EXPECT_EQ(model.nodes.at(0).name, "NaN caf\uFFFD é");
    EXPECT_THAT(model.warnings,
                ElementsAre(HasSubstr("Infinity at byte 46"), HasSubstr("NaN at byte 41"), HasSubstr("not UTF-8")));

    const ModelData other = load_model(folder.write("b.gltf", R"({"asset": {}, "extras": [1e999, -1.#IND, 1e-999, ],)"
                                                              "\"nodes\": [{\"name\": \"\t"
                                                              R"(C:\Users\u00e9\ud83d\ude00\ud83d,]",}]})"));
    EXPECT_EQ(other.nodes.at(0).name, "\tC:\\Usersé\U0001F600\uFFFD,]");
    EXPECT_EQ(other.warnings.size(), 7);
}

TEST(GltfRefusal, OfAFewNodesThatImplyBillions) {
    Gltf file = model_of(make_quad());
    for (int level = 0; level < 40; ++level) {
        const int below = int(file["/nodes"].size()) - 1;
        const Json halves = {file.add("nodes", {{"children", {below}}}), file.add("nodes", {{"children", {below}}})};
        file["/scenes/0/nodes"] = {file.add("nodes", {{"children", halves}})};
    }
    EXPECT_THAT(refusal_of([&] { load(file); }),
                HasSubstr("/nodes/120 takes the scene past the limit of 4194304 nodes"));
}

TEST(GltfRefusal, OfADracoHeaderThatPromisesGigabytes) {
    Gltf file = twins("Draco").input;
    const std::size_t counts = file["/bufferViews/5/byteOffset"].get<std::size_t>() + 12;
    std::ranges::copy(Bytes{0xff, 0xff, 0xff, 0x7f, 0xff, 0xff, 0xff, 0x7f}, &file.binary[counts]);
    EXPECT_THAT(refusal_of([&] { load(file); }), HasSubstr("KHR_draco_mesh_compression promises 268435455"));
}

TEST(GltfRefusal, OfNestingPastTheLimits) {
    Gltf chain;
    for (uint i = 1; i < limits::node_depth; ++i) chain.add("nodes", {{"children", {i}}});
    chain.add("nodes", Json::object());
    chain["/scenes/0/nodes"] = {0};
    EXPECT_EQ(load(chain).nodes.size(), limits::node_depth);
    chain["/nodes"].back()["children"] = {limits::node_depth};
    chain.add("nodes", Json::object());
    EXPECT_THAT(refusal_of([&] { load(chain); }), HasSubstr("/nodes/0 nests deeper than the limit"));

    const ScratchFolder folder;
    const fs::path brackets = folder.write("deep.gltf", "{\"extras\":" + std::string(1'000'000, '['));
    EXPECT_THAT(refusal_of([&] { load_model(brackets); }),
                HasSubstr("deep.gltf: the JSON nests deeper than the limit"));
}

TEST(GltfRefusal, OfEveryTruncation) {
    const ScratchFolder folder;
    for (const char* name : {"Fan", "DataUris"}) {
        const std::string whole = read_text(twins(name).input.write(folder.path()));
        for (std::size_t size = 0; size < whole.size(); size += 7) {
            const fs::path file = folder.write("cut.glb", whole.substr(0, size));
            ASSERT_THAT(refusal_of([&] { load_model(file); }), HasSubstr("cut.glb: ")) << size;
        }
    }
}

TEST(GltfRefusal, OfFilesOutsideItsOwnOrTheConfinedFolder) {
    const ScratchFolder folder;
    const fs::path inside = folder / "inside", outside = folder / "inside-not" / "a.png";
    Gltf file = twins("UriWithPlus").input;
    folder.write(outside, text_of(file.side_files["a+b.png"]));
    EXPECT_TRUE(load_model(file.write(inside), {.confine_to = inside}).warnings.empty());
    fs::create_symlink(outside, inside / "link.png");
    for (const std::string& uri :
         std::vector<std::string>{"../inside-not/a.png", "%2E%2E/inside-not/a.png", "link.png", outside}) {
        file["/images/0/uri"] = uri;
        const fs::path path = file.write(inside);
        fs::path wanted;
        EXPECT_THAT(
            refusal_of([&] { load_model(path, {.on_refused = [&](const fs::path& place) { wanted = place; }}); }),
            AllOf(HasSubstr("/images/0/uri"), HasSubstr("--allow '" + outside.parent_path().string())));
        EXPECT_EQ(wanted, outside.parent_path());
        EXPECT_TRUE(load_model(path, {.allow = {wanted}}).warnings.empty()) << uri;
        EXPECT_THAT(refusal_of([&] { load_model(path, {.confine_to = inside, .allow = {wanted}}); }),
                    AllOf(HasSubstr("/images/0/uri"), HasSubstr("lies outside")));
    }
    EXPECT_THAT(refusal_of([&] { load_model(inside / file.name, {.confine_to = outside.parent_path()}); }),
                HasSubstr("lies outside"));
}

TEST(GltfRefusal, AnyDamageIsEitherReadOrRefusedByName) {
    const std::vector<Json> values{nullptr, -1,  0,     1,  2,      5,    0.5,           255,           5121,
                                   5126,    4e9, 1e300, "", "VEC4", true, Json::array(), Json::object()};
    const auto pick = [](std::size_t count) { return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count)); };
    const ScratchFolder folder;
    EXPECT_TRUE(rc::check([&] {
        for (int round = 0; round < 10; ++round) {
            Gltf file = all_twins()[pick(all_twins().size())].input;
            if (pick(2) == 0) {
                const Json leaves = file.root.flatten();
                file[std::next(leaves.begin(), std::ptrdiff_t(pick(leaves.size()))).key()] =
                    values[pick(values.size())];
            } else {
                for (int i = 0; i < 3; ++i) file.binary[pick(file.binary.size())] = std::uint8_t(pick(256));
            }
            const fs::path path = file.write(folder.path());
            const std::string outcome = refusal_of([&] { load_model(path); });
            RC_ASSERT(outcome == "(accepted)" || outcome.starts_with(path.string() + ": /"));
        }
    }));
}

std::uint64_t triangles_in(const ModelData& model) {
    std::uint64_t count = 0;
    for (const ModelData::Node& node : model.nodes) {
        if (!node.mesh) continue;
        for (const ModelData::Primitive& own : model.meshes[*node.mesh].primitives) count += own.mesh->triangle_count;
    }
    return count;
}

TEST(GltfData, EveryModelLoads) {
    SKIP_WITHOUT_DATA();
    int count = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(data_folder())) {
        const fs::path& file = entry.path();
        if ((file.extension() != ".glb" && file.extension() != ".gltf") || is_inside(file, data_folder() / "faulty"))
            continue;
        SCOPED_TRACE(file);
        const ModelData model = load_model(file);
        EXPECT_GT(triangles_in(model), 0);
        EXPECT_THAT(model.warnings, testing::Each(testing::Not(HasSubstr("/images/"))));
        ++count;
    }
    EXPECT_GT(count, 20);
}

TEST(GltfData, CompressedModelsHaveTheShapeOfTheirOriginals) {
    SKIP_WITHOUT_DATA();
    const auto bounds = [](const char* name) {
        Box box;
        for (const Face& face : faces_of(load_model(data_folder() / "models" / name))) {
            for (const std::vector<double>& corner : face.corners) box.add({corner[0], corner[1], corner[2]});
        }
        return box;
    };
    for (const auto& [compressed, original] :
         {std::pair("Fox-Meshopt.glb", "Fox.glb"),
          {"RiggedFigure-Draco/RiggedFigure.gltf", "RiggedFigure.glb"},
          {"Box-Draco/Box.gltf", "Box.glb"},
          {"AnimatedMorphCube-Quantized/AnimatedMorphCube.gltf", "AnimatedMorphCube.glb"}}) {
        const Box box = bounds(compressed), expected = bounds(original);
        EXPECT_LT(glm::distance(box.min, expected.min) + glm::distance(box.max, expected.max),
                  glm::length(expected.half_size()) * 0.01)
            << compressed;
    }
}

}  // namespace
}  // namespace oriel::test
