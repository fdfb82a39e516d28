#include "asset/cook/cluster/source_mesh.h"

#include <meshoptimizer.h>

#include "asset/cook/cluster/block.h"

namespace oriel {
namespace {

/// Calls `visit` with the same attribute of each mesh.
template <class Visit, class... Meshes>
void for_each_plain_attribute(const Visit& visit, Meshes&... meshes) {
    visit(meshes.positions...);
    visit(meshes.normals...);
    visit(meshes.tangents...);
    visit(meshes.uv0...);
    visit(meshes.uv1...);
    visit(meshes.colors...);
}

void join_equal_vertices(MeshData& mesh) {
    std::vector<meshopt_Stream> streams;
    for_each_plain_attribute(
        [&](const auto& values) {
            if (!values.empty()) streams.push_back({values.data(), sizeof(values[0]), sizeof(values[0])});
        },
        mesh);
    std::vector<uint> places(mesh.positions.size());
    const std::size_t count = meshopt_generateVertexRemapMulti(places.data(), nullptr, places.size(), places.size(),
                                                               streams.data(), streams.size());
    for (uint& index : mesh.indices) index = places[index];
    for_each_plain_attribute(
        [&](auto& values) {
            if (values.empty()) return;
            meshopt_remapVertexBuffer(values.data(), values.data(), values.size(), sizeof(values[0]), places.data());
            values.resize(count);
        },
        mesh);
}

}  // namespace

MeshData source_mesh(const ClusterMesh& mesh) {
    MeshData all{.topology = mesh.topology};
    for (uint index = 0; index < mesh.cluster_count; ++index) {
        if (lod_level(cluster_at(mesh, index)) != 0) continue;
        const MeshData cluster = decode_cluster(mesh, index);
        const auto first = uint(all.positions.size());
        // A point or a line is stored as a quad, whose first triangle begins at its start and ends at its end.
        const bool is_quads = mesh.topology != Topology::triangles;
        for (std::size_t corner = 0; corner < cluster.indices.size(); corner += is_quads ? 6 : 3) {
            all.indices.push_back(first + cluster.indices[corner]);
            if (!is_quads) all.indices.push_back(first + cluster.indices[corner + 1]);
            if (mesh.topology != Topology::points) all.indices.push_back(first + cluster.indices[corner + 2]);
        }
        for_each_plain_attribute(
            [](auto& values, const auto& more) { values.insert(values.end(), more.begin(), more.end()); }, all,
            cluster);
    }
    if (!all.positions.empty()) join_equal_vertices(all);
    return all;
}

}  // namespace oriel
