#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "asset/image/image_io.h"
#include "asset/model/mesh.h"

namespace oriel::test {

using Json = nlohmann::json;

enum ComponentType { int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125, float32 = 5126 };

template <class T>
ByteSpan raw_bytes(const std::vector<T>& values) {
    return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(T)};
}

/// A glTF file under construction. Functions that add something return its index.
struct Gltf {
    Json root = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]})");
    Bytes binary;
    std::string name = "model.glb";  // a name ending in .gltf puts `binary` in model.bin
    std::string prefix;              // written before the JSON text
    std::map<std::string, Bytes> side_files;

    /// The value at a JSON pointer, created if need be.
    Json& operator[](const std::string& pointer) { return root[Json::json_pointer(pointer)]; }

    int add(const char* list, Json element);
    int add_view(ByteSpan bytes, int stride = 0);
    int add_accessor(ByteSpan bytes, std::size_t count, const char* type, ComponentType component = float32);
    template <class T>
    int add_accessor(const std::vector<T>& values, const char* type, ComponentType component = float32) {
        return add_accessor(raw_bytes(values), values.size(), type, component);
    }
    int add_texture(ByteSpan encoded_image);
    /// One primitive in plain floats and 32-bit indices; without a material if that is null.
    int add_mesh(const MeshData& mesh, const Json& material = nullptr);
    int add_root_node(Json node);

    /// Writes the model and its side files into `folder`, and returns the model's path.
    std::filesystem::path write(const std::filesystem::path& folder) const;
};

/// A file whose one node draws `mesh`.
Gltf model_of(const MeshData& mesh, const Json& material = nullptr);

/// The square from -1 to 1 in X and Y, facing +Z, with its texture upright. Its vertices are top left, top right,
/// bottom left and bottom right.
MeshData make_quad();

/// Opaque colours that differ from each texel to the next.
ImageData make_pattern(uvec2 size);

/// A matte material whose base colour is texture 0.
Json textured_material();

}  // namespace oriel::test
