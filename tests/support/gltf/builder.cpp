#include "support/gltf/builder.h"
#include "support/images.h"

namespace oriel::test {
namespace {

void append(Bytes& bytes, ByteSpan more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
}

Bytes make_glb(std::string text, const Bytes& binary) {
    text.resize(divide_up<std::size_t>(text.size(), 4) * 4, ' ');
    constexpr uint magic = 0x46546c67, json_chunk = 0x4e4f534a, binary_chunk = 0x004e4942;
    Bytes file;
    append(file, raw_bytes<uint>({magic, 2, uint(28 + text.size() + binary.size()), uint(text.size()), json_chunk}));
    append(file, bytes_of(text));
    append(file, raw_bytes<uint>({uint(binary.size()), binary_chunk}));
    append(file, binary);
    return file;
}

}  // namespace

int Gltf::add(const char* list, Json element) {
    root[list].push_back(std::move(element));
    return int(root[list].size()) - 1;
}

int Gltf::add_view(ByteSpan bytes, int stride) {
    Json view{{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}};
    if (stride != 0) view["byteStride"] = stride;
    append(binary, bytes);
    binary.resize(divide_up<std::size_t>(binary.size(), 4) * 4);
    (*this)["/buffers/0/byteLength"] = binary.size();
    return add("bufferViews", view);
}

int Gltf::add_accessor(ByteSpan bytes, std::size_t count, const char* type, ComponentType component) {
    return add("accessors",
               {{"bufferView", add_view(bytes)}, {"count", count}, {"type", type}, {"componentType", int(component)}});
}

int Gltf::add_texture(ByteSpan encoded_image) {
    return add("textures", {{"source", add("images", {{"bufferView", add_view(encoded_image)}})}});
}

int Gltf::add_mesh(const MeshData& mesh, const Json& material) {
    Json primitive{{"mode", mesh.topology == Topology::triangles ? 4 : mesh.topology == Topology::lines ? 1 : 0}};
    const auto add_attribute = [&](const char* attribute, const auto& values, const char* type) {
        if (!values.empty()) primitive["attributes"][attribute] = add_accessor(values, type);
    };
    add_attribute("POSITION", mesh.positions, "VEC3");
    if (!mesh.indices.empty()) primitive["indices"] = add_accessor(mesh.indices, "SCALAR", uint32);
    add_attribute("NORMAL", mesh.normals, "VEC3");
    add_attribute("TEXCOORD_0", mesh.uv0, "VEC2");
    add_attribute("TEXCOORD_1", mesh.uv1, "VEC2");
    add_attribute("TANGENT", mesh.tangents, "VEC4");
    add_attribute("COLOR_0", mesh.colors, "VEC4");
    if (!material.is_null()) primitive["material"] = add("materials", material);
    return add("meshes", {{"primitives", Json::array({primitive})}});
}

int Gltf::add_root_node(Json node) {
    const int index = add("nodes", std::move(node));
    (*this)["/scenes/0/nodes"].push_back(index);
    return index;
}

std::filesystem::path Gltf::write(const std::filesystem::path& folder) const {
    const auto put = [&](const std::string& file, ByteSpan bytes) {
        std::filesystem::create_directories((folder / file).parent_path());
        write_file(folder / file, bytes);
    };
    for (const auto& [file, bytes] : side_files) put(file, bytes);
    if (lower_extension(name) == ".glb") {
        put(name, make_glb(prefix + root.dump(), binary));
    } else {
        Json separate = root;
        if (!binary.empty()) separate["buffers"][0].emplace("uri", "model.bin");
        put("model.bin", binary);
        put(name, bytes_of(prefix + separate.dump(1)));
    }
    return folder / name;
}

Gltf model_of(const MeshData& mesh, const Json& material) {
    Gltf file;
    file.add_root_node({{"mesh", file.add_mesh(mesh, material)}});
    return file;
}

MeshData make_quad() {
    return {.indices = {0, 2, 1, 1, 2, 3},
            .positions = {{-1, 1, 0}, {1, 1, 0}, {-1, -1, 0}, {1, -1, 0}},
            .normals = std::vector(4, vec3(0, 0, 1)),
            .uv0 = {{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
}

ImageData make_pattern(uvec2 size) {
    ImageData image = rgba_image(size);
    for (uint i = 0; i < size.x * size.y; ++i) {
        for (const uint value : {i * 97 + 30, i * 57 + 200, i * 151 + 90, 255u}) image.bytes().push_back(value % 256);
    }
    return image;
}

Json textured_material() {
    return Json::parse(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}})");
}

}  // namespace oriel::test
