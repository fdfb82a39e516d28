#include "support/gltf/twins.h"

#include <array>
#include <functional>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "asset/generate/shapes.h"
#include "support/gltf/encoders.h"
#include "support/gltf/ktx2_files.h"
#include "support/images.h"

namespace oriel::test {
namespace {

using List = std::vector<Twins>;
using Texel = std::array<std::uint8_t, 4>;

const std::string primitive = "/meshes/0/primitives/0";
const std::string base_texture = "/materials/0/pbrMetallicRoughness/baseColorTexture";
const mat4 identity(1);

Json json(const char* text) {
    return Json::parse(text);
}

ImageData paint(uvec2 size, const std::function<Texel(uint x, uint y)>& texel) {
    ImageData image = rgba_image(size);
    for (uint i = 0; i < size.x * size.y; ++i) {
        for (const std::uint8_t value : texel(i % size.x, i / size.x)) image.bytes().push_back(value);
    }
    return image;
}

Texel texel_of(const ImageData& image, uint x, uint y) {
    const std::uint8_t* rgba = &image.bytes()[(y * image.size.x + x) * 4];
    return {rgba[0], rgba[1], rgba[2], rgba[3]};
}

Gltf textured(const MeshData& mesh, const Bytes& image = encode_png(make_pattern({4, 4}))) {
    Gltf file = model_of(mesh, textured_material());
    file.add_texture(image);
    return file;
}

Gltf with(Gltf file, const std::string& pointer, const Json& value) {
    file[pointer] = value;
    return file;
}

MeshData moved(MeshData mesh, const mat4& transform) {
    const mat3 linear(transform);
    const bool mirrored = glm::determinant(linear) < 0;
    for (vec3& position : mesh.positions) position = transform * vec4(position, 1);
    for (vec3& normal : mesh.normals) normal = glm::normalize(glm::transpose(glm::inverse(linear)) * normal);
    for (vec4& tangent : mesh.tangents)
        tangent = {glm::normalize(linear * vec3(tangent)), mirrored ? -tangent.w : tangent.w};
    for (std::size_t i = 0; mirrored && i < mesh.indices.size(); i += 3)
        std::swap(mesh.indices[i], mesh.indices[i + 1]);
    return mesh;
}

MeshData with_uvs(MeshData mesh, const std::function<vec2(vec2)>& change) {
    for (vec2& uv : mesh.uv0) uv = change(uv);
    return mesh;
}

/// Every triangle with vertices of its own, and no indices.
MeshData unshared(const MeshData& mesh) {
    MeshData soup;
    for (const uint index : mesh.indices) {
        soup.positions.push_back(mesh.positions[index]);
        soup.normals.push_back(mesh.normals[index]);
        soup.uv0.push_back(mesh.uv0[index]);
    }
    return soup;
}

/// A ball off the origin, with enough clusters for their cones to cull.
MeshData ball() {
    return moved(make_sphere(0.8f, 24), glm::translate(identity, {1, 0.25f, 0}));
}

/// Two balls with a normal map that leans to the upper right: one as it is, and one placed by `place_second`.
Gltf bumpy_pair(bool supply_tangents, const std::function<void(Gltf&, const MeshData&)>& place_second) {
    MeshData mesh = ball();
    for (std::size_t i = 0; supply_tangents && i < mesh.uv0.size(); ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * mesh.uv0[i].x;
        mesh.tangents.emplace_back(-std::cos(angle), 0, std::sin(angle), 1);
    }
    Gltf file = textured(mesh);
    file["/materials/0/normalTexture/index"] = file.add_texture(encode_png(rgba_image({1, 1}, {190, 170, 230, 255})));
    place_second(file, mesh);
    return file;
}

void add_baked(Gltf& file, const MeshData& mesh, const mat4& transform) {
    const Json material = file["/materials/0"];
    file.add_root_node({{"mesh", file.add_mesh(moved(mesh, transform), material)}});
}

void add_transforms(List& list) {
    for (const bool tangents : {true, false}) {
        const std::string suffix = tangents ? "WithTangents" : "WithoutTangents";
        list.push_back(
            {"MirroredInstance" + suffix,
             bumpy_pair(tangents,
                        [](Gltf& file, auto&) { file.add_root_node(json(R"({"mesh": 0, "scale": [-1, 1, 1]})")); }),
             bumpy_pair(tangents,
                        [](Gltf& file, auto& mesh) { add_baked(file, mesh, glm::scale(identity, {-1, 1, 1})); })});
    }
    list.push_back(
        {"TwoNestedMirrors",
         bumpy_pair(true,
                    [](Gltf& file, auto&) {
                        const int child = file.add("nodes", json(R"({"mesh": 0, "scale": [1, -1, 1]})"));
                        file.add_root_node({{"scale", {-1, 1, 1}}, {"children", {child}}});
                    }),
         bumpy_pair(true, [](Gltf& file, auto& mesh) { add_baked(file, mesh, glm::scale(identity, {-1, -1, 1})); })});

    const Gltf plain = textured(make_quad());
    Gltf vanishing = plain;
    vanishing.add_root_node(json(R"({"mesh": 0, "scale": [0, 0, 0], "translation": [0, 0, 1]})"));
    list.push_back({"ZeroScale", vanishing, plain});
    list.push_back({"FlatteningScale", with(plain, "/nodes/0/scale", {1, 1, 0}), plain});

    const auto sized = [](float size) { return textured(moved(ball(), glm::scale(identity, vec3(size / 1.6f)))); };
    list.push_back(
        {.name = "TinyModel", .input = sized(0.0001f), .twin = sized(1), .same_data = false, .framed = true});
    list.push_back({.name = "HugeModel", .input = sized(100000), .twin = sized(1), .same_data = false, .framed = true});
    const auto seen_at = [](double x) {
        Gltf file = with(textured(ball()), "/nodes/0/translation", {x, x, x});
        file.add("cameras", json(R"({"type": "perspective", "perspective": {"yfov": 0.8, "znear": 0.1}})"));
        file.add_root_node({{"name", "main"}, {"camera", 0}, {"translation", {x + 1, x, x + 3}}});
        return file;
    };
    list.push_back({.name = "FarFromTheOrigin", .input = seen_at(6378137.123), .twin = seen_at(0), .same_data = false});

    Gltf instanced = with(plain, "/extensionsUsed", {"EXT_mesh_gpu_instancing"}), repeated = plain;
    instanced["/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes"] = {
        {"TRANSLATION", instanced.add_accessor<vec3>({{0, 0, 0}, {1.5, 1.5, 0}}, "VEC3")},
        {"ROTATION", instanced.add_accessor<vec4>({{0, 0, 0, 1}, {0, 0, 1, 0}}, "VEC4")},
        {"SCALE", instanced.add_accessor<vec3>({vec3(1), vec3(0.25)}, "VEC3")}};
    add_baked(repeated, make_quad(), glm::scale(glm::translate(identity, {1.5, 1.5, 0}), {-0.25, -0.25, 0.25}));
    list.push_back({"OptionalInstancing", instanced, repeated});
}

void add_topologies(List& list) {
    const Gltf plain = textured(make_quad());
    const auto indexed = [&](int mode, const Bytes& indices) {
        Gltf file = with(plain, primitive + "/mode", mode);
        file[primitive + "/indices"] = file.add_accessor(indices, "SCALAR", uint8);
        return file;
    };
    list.push_back({"EightBitIndices", indexed(4, {0, 2, 1, 1, 2, 3}), plain});
    list.push_back({"NoIndices", textured(unshared(make_quad())), plain});
    list.push_back({"Strip", indexed(5, {0, 2, 1, 3}), plain});
    list.push_back({"Fan", indexed(6, {1, 0, 2, 3}), plain});
    list.push_back({"DegenerateTriangles", indexed(4, {0, 0, 0, 0, 2, 1, 3, 3, 1, 1, 2, 3}), plain});

    const auto wire = [](int mode, std::vector<uint> indices) {
        return with(model_of({.indices = std::move(indices), .positions = make_quad().positions}), primitive + "/mode",
                    mode);
    };
    list.push_back({"Points", wire(0, {}), wire(0, {0, 1, 2, 3})});
    list.push_back({"LineStrip", wire(3, {0, 1, 3, 2}), wire(1, {0, 1, 1, 3, 3, 2})});
    list.push_back({"LineLoop", wire(2, {0, 1, 3, 2}), wire(1, {0, 1, 1, 3, 3, 2, 2, 0})});

    MeshData box = moved(make_box(vec3(2)), glm::rotate(identity, 0.7f, glm::normalize(vec3(1, 2, 0))));
    box.uv0.clear();
    const Gltf faceted =
        model_of(box, json(R"({"pbrMetallicRoughness": {"metallicFactor": 1, "roughnessFactor": 1}})"));
    box.normals.clear();
    list.push_back({"NoNormalsAndNoMaterial", model_of(box), faceted});
}

void add_accessor_forms(List& list) {
    MeshData kite = make_quad();
    kite.positions[2] = vec3(0);
    kite.positions[0] = {-1, 1.5, 0};
    kite.positions[1] = {1.5, 1.5, 0};
    Gltf sparse = textured(kite);
    sparse["/accessors/0"].erase("bufferView");
    sparse["/accessors/0/sparse"] = {
        {"count", 3},
        {"indices", {{"bufferView", sparse.add_view(Bytes{0, 1, 3})}, {"componentType", 5121}}},
        {"values",
         {{"bufferView",
           sparse.add_view(raw_bytes<vec3>({kite.positions[0], kite.positions[1], kite.positions[3]}))}}}};
    list.push_back({"SparseWithoutBufferView", sparse, textured(kite)});

    struct Packed {
        std::int16_t position[4];
        std::int8_t normal[4];
        std::uint8_t uv[4];
        std::uint16_t color[4];
    };
    MeshData colored = make_quad();
    std::vector<Packed> vertices;
    for (uint i = 0; i < 4; ++i) {
        const vec3 position = colored.positions[i] * 32767.0f;
        const vec2 uv = colored.uv0[i] * 255.0f;
        const auto red = std::uint16_t(i * 20000);
        vertices.push_back({{std::int16_t(position.x), std::int16_t(position.y)},
                            {0, 0, 127},
                            {std::uint8_t(uv.x), std::uint8_t(uv.y)},
                            {red, 65535, 30000}});
        colored.colors.emplace_back(red / 65535.0, 1, 30000 / 65535.0, 1);
    }
    vertices[0].position[0] = -32768;  // which also means -1
    Gltf quantized = with(textured(make_quad()), "/extensionsRequired", {"KHR_mesh_quantization"});
    const int view = quantized.add_view(raw_bytes(vertices), sizeof(Packed));
    const auto interleave = [&](const std::string& name, std::size_t offset, const char* type, int component) {
        quantized[primitive + "/attributes/" + name] = quantized.add("accessors", {{"bufferView", view},
                                                                                   {"byteOffset", offset},
                                                                                   {"count", 4},
                                                                                   {"type", type},
                                                                                   {"componentType", component},
                                                                                   {"normalized", true}});
    };
    interleave("POSITION", offsetof(Packed, position), "VEC3", int16);
    interleave("NORMAL", offsetof(Packed, normal), "VEC3", int8);
    interleave("TEXCOORD_0", offsetof(Packed, uv), "VEC2", uint8);
    interleave("COLOR_0", offsetof(Packed, color), "VEC3", uint16);
    list.push_back({"QuantizedAndInterleaved", quantized, textured(colored)});
}

void add_compression(List& list) {
    const MeshData mesh = ball();
    const Gltf plain = textured(mesh);
    Gltf draco = with(plain, "/extensionsRequired", {"KHR_draco_mesh_compression"});
    for (Json& accessor : draco["/accessors"]) accessor.erase("bufferView");
    draco[primitive + "/extensions/KHR_draco_mesh_compression"] = {
        {"bufferView", draco.add_view(encode_draco(mesh))},
        {"attributes", {{"POSITION", 0}, {"NORMAL", 1}, {"TEXCOORD_0", 2}}}};
    list.push_back({"Draco", draco, plain});

    Gltf meshopt = with(plain, "/extensionsRequired", {"EXT_meshopt_compression"});
    meshopt.add("buffers", {{"byteLength", plain.binary.size()}});
    const auto compress = [&](int view, const Bytes& bytes, const char* mode, std::size_t count, int stride) {
        const int holder = meshopt.add_view(bytes);
        Json extension = meshopt.root["bufferViews"][holder];
        extension.update({{"mode", mode}, {"count", count}, {"byteStride", stride}});
        meshopt.root["bufferViews"][view].update(
            {{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", extension}}}});
    };
    compress(0, encode_meshopt_vertices(raw_bytes(mesh.positions), 12), "ATTRIBUTES", mesh.positions.size(), 12);
    compress(1, encode_meshopt_triangles(mesh.indices), "TRIANGLES", mesh.indices.size(), 4);
    list.push_back({"MeshoptWithoutFallback", meshopt, plain});
}

void add_files(List& list) {
    const Gltf plain = textured(make_quad());
    const Bytes png = encode_png(make_pattern({4, 4}));
    const auto linked = [&](const std::string& uri, const std::string& file_name) {
        Gltf file = with(plain, "/images/0", {{"uri", uri}});
        file.name = "model.gltf";
        if (!file_name.empty()) file.side_files[file_name] = png;
        return file;
    };
    list.push_back({"UriWithEscapedSpace", linked("a%20b.png", "a b.png"), plain});
    list.push_back({"UriWithEscapedAccent", linked("%C3%A9.png", "é.png"), plain});
    list.push_back({"UriWithRawAccent", linked("é.png", "é.png"), plain});
    list.push_back({"UriWithPlus", linked("a+b.png", "a+b.png"), plain});
    list.push_back({"UriWithLonePercent", linked("100%.png", "100%.png"), plain});
    list.push_back({"UriFromWindows", linked("Maps\\Wood.PNG", "maps/wood.png"), plain});
    list.push_back({"DataUris",
                    with(linked("data:image/png;base64," + encode_base64(png), ""), "/buffers/0/uri",
                         "data:application/octet-stream;base64," + encode_base64(plain.binary)),
                    plain});
    list.push_back({"MissingTexture", linked("gone.png", ""),
                    model_of(make_quad(), json(R"({"pbrMetallicRoughness": {"metallicFactor": 0}})")), "gone.png"});

    Gltf marked = linked("a.png", "a.png"), capitals = plain, scenes = plain;
    marked.prefix = "\xef\xbb\xbf\r\n";
    capitals.name = "MODEL.GLB";
    scenes["/scene"] = scenes.add("scenes", json(R"({"nodes": [0]})"));
    scenes["/scenes/0/nodes/0"] = scenes.add("nodes", json(R"({"mesh": 0, "translation": [1, 1, 1]})"));
    list.push_back({"ByteOrderMark", marked, plain});
    list.push_back({"CapitalName", capitals, plain});
    list.push_back({"SeveralScenes", scenes, plain});
}

void add_image_forms(List& list) {
    const ImageData colors = make_pattern({5, 3});
    const auto derive = [&](const std::function<Texel(Texel)>& change) {
        return paint(colors.size, [&](uint x, uint y) { return change(texel_of(colors, x, y)); });
    };
    const ImageData greys = derive([](Texel own) { return Texel{own[0], own[0], own[0], 255}; });
    const ImageData veiled = derive([](Texel own) { return Texel{own[0], own[0], own[0], own[1]}; });
    const ImageData binary =
        derive([](Texel own) { return own[0] < 128 ? Texel{0, 0, 0, 255} : Texel{255, 255, 255, 255}; });
    const auto masked = [](const Bytes& image) {
        return with(textured(make_quad(), image), "/materials/0/alphaMode", "MASK");
    };
    const auto add = [&](const char* name, const ImageData& image, const Bytes& encoded, int tolerance = 0) {
        list.push_back({.name = name,
                        .input = masked(encoded),
                        .twin = masked(encode_png_as(image, {})),
                        .texel_tolerance = tolerance});
    };
    add("GreyPng", greys, encode_png_as(greys, {PngForm::grey}));
    add("GreyAlphaPng", veiled, encode_png_as(veiled, {PngForm::grey_alpha}));
    add("PalettePng", veiled, encode_png_as(veiled, {PngForm::palette, 4}));
    add("OneBitPng", binary, encode_png_as(binary, {PngForm::grey, 1}));
    add("SixteenBitPng", colors, encode_png_as(colors, {PngForm::rgb, 16}));
    add("InterlacedPng", colors, encode_png_as(colors, {.interlaced = true}));
    add("PngWithGamma", colors, encode_png_as(colors, {.odd_gamma = true}));
    add("GreyJpeg", greys, encode_jpeg(greys, true, false), 1);
    add("ProgressiveJpeg", colors, encode_jpeg(colors, false, true), 3);
    add("WrongMimeType", colors, encode_png(colors));
    list.back().input["/images/0/mimeType"] = "image/jpeg";
    add("WebP", colors, encode_webp(colors));
    list.back().input["/textures/0"] = json(R"({"extensions": {"EXT_texture_webp": {"source": 0}}})");
    const Etc1sSlice slice = {{.base = {24, 12, 4}, .intensity = 1, .selectors = 0x1b4ee4b1}};
    add("Ktx2", etc1s_image({4, 4}, {slice}), etc1s_file({4, 4}, {slice}), 3);
    list.back().input["/textures/0"] = json(R"({"extensions": {"KHR_texture_basisu": {"source": 0}}})");
}

void add_sampling(List& list) {
    // Three tiles each way, wrapped by the sampler, against an image that holds all nine. One more tile on each side
    // keeps the twin's own wrapping out of sight.
    const auto add_wrap = [&](const std::string& name, int mode, const std::function<int(int, int)>& wrap) {
        for (const auto& [size, filter] : {std::pair(uvec2(3, 5), 9729), std::pair(uvec2(1, 7), 9728)}) {
            const ImageData tile = make_pattern(size);
            const ImageData tiled = paint(size * 5u, [&](uint x, uint y) {
                return texel_of(tile, wrap(int(x - 2 * size.x), int(size.x)), wrap(int(y - 2 * size.y), int(size.y)));
            });
            const auto sampled = [&](const ImageData& image, float scale, float offset, int own_mode) {
                Gltf file =
                    textured(with_uvs(make_quad(), [&](vec2 uv) { return uv * scale + offset; }), encode_png(image));
                file["/textures/0/sampler"] =
                    file.add("samplers", {{"wrapS", own_mode}, {"wrapT", own_mode}, {"magFilter", filter}});
                return file;
            };
            list.push_back({.name = name + (filter == 9729 ? "Linear3x5" : "Nearest1x7"),
                            .input = sampled(tile, 3, -1, mode),
                            .twin = sampled(tiled, 0.6f, 0.2f, 10497),
                            .same_data = false});
        }
    };
    add_wrap("Repeat", 10497, [](int i, int size) { return (i + 2 * size) % size; });
    add_wrap("Clamp", 33071, [](int i, int size) { return std::clamp(i, 0, size - 1); });
    add_wrap("Mirror", 33648,
             [](int i, int size) { return std::min((i + 2 * size) % (2 * size), (4 * size - 1 - i) % (2 * size)); });

    // A third of the rows are white, so from afar the image has a third of the light: 156 in sRGB.
    const ImageData stripes =
        paint({5, 3}, [](uint, uint y) { return y == 0 ? Texel{255, 255, 255, 255} : Texel{0, 0, 0, 255}; });
    const Gltf grey = textured(make_quad(), encode_png(rgba_image({1, 1}, {156, 156, 156, 255})));
    for (const int filter : {9984, 9985, 9986, 9987}) {
        Gltf distant = textured(with_uvs(make_quad(), [](vec2 uv) { return uv * 500.0f; }), encode_png(stripes));
        distant["/textures/0/sampler"] = distant.add("samplers", {{"minFilter", filter}});
        list.push_back(
            {.name = "MipFilter" + std::to_string(filter), .input = distant, .twin = grey, .same_data = false});
    }
    // Without mips the same image keeps its colours: here every sample lands in the middle of the white row.
    for (const int filter : {9728, 9729}) {
        Gltf distant =
            textured(with_uvs(make_quad(), [](vec2 uv) { return vec2(uv.x * 500, 1 / 6.0f); }), encode_png(stripes));
        distant["/textures/0/sampler"] = distant.add("samplers", {{"minFilter", filter}});
        list.push_back({.name = "NoMips" + std::to_string(filter),
                        .input = distant,
                        .twin = textured(make_quad(), encode_png(rgba_image({1, 1}, {255, 255, 255, 255}))),
                        .same_data = false});
    }
}

void add_materials(List& list) {
    const Gltf plain = textured(make_quad());
    // A quarter turn counter-clockwise takes the u axis to -v, which points up the image.
    const auto transform = [](vec2 uv) { return vec2(uv.y * 3 + 0.25f, -uv.x * 2 + 0.5f); };
    const Json extension{{"offset", {0.25, 0.5}}, {"rotation", std::numbers::pi / 2}, {"scale", {2, 3}}};
    const Gltf baked = textured(with_uvs(make_quad(), transform));
    list.push_back(
        {"TextureTransform", with(plain, base_texture + "/extensions/KHR_texture_transform", extension), baked});

    MeshData two_sets = make_quad();
    two_sets.uv1 = with_uvs(make_quad(), transform).uv0;
    const Gltf second_set = with(textured(two_sets), base_texture + "/texCoord", 1);
    list.push_back({"SecondUvSet", second_set, baked});
    Gltf fourth_set = with(second_set, base_texture + "/texCoord", 3);
    fourth_set[primitive + "/attributes/TEXCOORD_3"] = Json(fourth_set[primitive + "/attributes/TEXCOORD_1"]);
    list.push_back({"FourthUvSet", fourth_set, baked});
    list.push_back({"MissingUvSet", with(plain, base_texture + "/texCoord", 1), plain, "TEXCOORD_1"});
    const auto glowing = [](Gltf file, const Json& info) {
        file["/materials/0"].update({{"emissiveFactor", {0.5, 0.5, 0.5}}, {"emissiveTexture", info}});
        return file;
    };
    list.push_back({"TransformOfOneSlot",
                    glowing(plain, {{"index", 0}, {"extensions", {{"KHR_texture_transform", extension}}}}),
                    glowing(textured(two_sets), {{"index", 0}, {"texCoord", 1}})});

    const std::string data_slot = "/materials/0/pbrMetallicRoughness/metallicRoughnessTexture/index";
    Gltf separate = textured(ball());
    separate[data_slot] = separate.add_texture(encode_png(make_pattern({4, 4})));
    list.push_back({"OneImageAsColourAndData", with(textured(ball()), data_slot, 0), separate});

    const auto shiny = [](const char* material) { return model_of(ball(), json(material)); };
    list.push_back(
        {"SpecularGlossinessMetal", shiny(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
                        {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25], "glossinessFactor": 0.75}}})"),
         shiny(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 0.75, 0.25, 1], "roughnessFactor": 0.25}})"), "",
         false});
    Gltf plastic = with(textured(ball()), "/materials/0", json(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}, "specularFactor": [0.04, 0.04, 0.04]}}})"));
    plastic.add_texture(encode_png(rgba_image({1, 1}, {255, 255, 255, 153})));
    list.push_back({.name = "SpecularGlossinessTextures",
                    .input = plastic,
                    .twin = with(textured(ball()), "/materials/0/pbrMetallicRoughness/roughnessFactor", 0.4),
                    .same_data = false});
}

void add_poses(List& list) {
    // Joint j moves by j / 4 along X once its inverse bind matrix has undone the rest, so the mean of eight is 7 / 8.
    Gltf skinned = with(textured(make_quad()), "/nodes/0", json(R"({"mesh": 0, "skin": 0, "scale": [3, 3, 3]})"));
    for (int joint = 0; joint < 8; ++joint) {
        skinned["/skins/0/joints"].push_back(skinned.add_root_node({{"translation", {joint / 4.0, 5, 0}}}));
    }
    skinned["/skins/0/inverseBindMatrices"] =
        skinned.add_accessor(std::vector(8, glm::translate(identity, {0, -5, 0})), "MAT4");
    for (const std::uint8_t set : {0, 1}) {
        const Texel joints{std::uint8_t(set * 4), std::uint8_t(set * 4 + 1), std::uint8_t(set * 4 + 2),
                           std::uint8_t(set * 4 + 3)};
        skinned[primitive + "/attributes/JOINTS_" + std::to_string(set)] =
            skinned.add_accessor(std::vector(4, joints), "VEC4", uint8);
        skinned[primitive + "/attributes/WEIGHTS_" + std::to_string(set)] =
            skinned.add_accessor(std::vector(4, vec4(0.125)), "VEC4");
    }
    const Gltf shifted = textured(moved(make_quad(), glm::translate(identity, {0.875, 0, 0})));
    list.push_back({"EightJointsOnAScaledNode", skinned, shifted, "", false});

    Gltf morphed = with(textured(make_quad()), "/meshes/0/weights", {0.5});
    morphed[primitive + "/targets/0/POSITION"] = morphed.add_accessor(std::vector(4, vec3(1.75, 0, 0)), "VEC3");
    list.push_back({"DefaultMorphWeights", morphed, shifted, "", false});
}

}  // namespace

const std::vector<Twins>& all_twins() {
    static const List all = [] {
        List list;
        for (const auto add : {add_transforms, add_topologies, add_accessor_forms, add_compression, add_files,
                               add_image_forms, add_sampling, add_materials, add_poses}) {
            add(list);
        }
        return list;
    }();
    return all;
}

const Twins& twins(std::string_view name) {
    return all_twins().at(std::ranges::find(all_twins(), name, &Twins::name) - all_twins().begin());
}

}  // namespace oriel::test
