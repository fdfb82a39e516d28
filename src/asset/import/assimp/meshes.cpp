#include "asset/import/assimp/convert.h"

namespace oriel::assimp {
namespace {

template <class Value, class Convert>
auto converted(const Value* values, uint count, const Convert& convert) {
    std::vector<decltype(convert(*values))> result(values != nullptr ? count : 0);
    for (std::size_t i = 0; i < result.size(); ++i) result[i] = convert(values[i]);
    return result;
}

MeshData vertices_of(const aiMesh& mesh, const Conventions& conventions) {
    const uint count = mesh.mNumVertices;
    const auto to_uv = [](const aiVector3D& uv) { return from_bottom_left({uv.x, uv.y}); };
    const auto to_color = [](const aiColor4D& color) {
        return linear_vertex_color({color.r, color.g, color.b, color.a});
    };
    MeshData vertices{.positions = converted(mesh.mVertices, count, to_vec3)};
    if (conventions.is_bare) return vertices;
    vertices.normals = converted(mesh.mNormals, count, to_vec3);
    vertices.uv0 = converted(mesh.mTextureCoords[0], count, to_uv);
    vertices.uv1 = converted(mesh.mTextureCoords[1], count, to_uv);
    vertices.colors = converted(mesh.mColors[0], count, to_color);
    return vertices;
}

std::vector<uint> indices_of(const aiMesh& mesh, Topology topology) {
    std::vector<uint> indices;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices != corner_count(topology)) continue;
        indices.insert(indices.end(), face.mIndices, face.mIndices + face.mNumIndices);
    }
    return indices;
}

}  // namespace

std::vector<MeshData> convert_mesh(const aiMesh& mesh, const Conventions& conventions) {
    std::vector<MeshData> parts;
    for (const Topology topology : {Topology::triangles, Topology::lines, Topology::points}) {
        std::vector<uint> indices = indices_of(mesh, topology);
        if (indices.empty()) continue;
        MeshData& part = parts.emplace_back(vertices_of(mesh, conventions));
        part.topology = topology;
        part.indices = std::move(indices);
    }
    return parts;
}

}  // namespace oriel::assimp
