#include "asset/cook/geometry.h"

#include <numeric>
#include <span>

#include "asset/cook/cluster/build.h"
#include "asset/cook/tangents.h"
#include "asset/input_limits.h"

namespace oriel {
namespace {

/// Returns the original of each vertex that was split off to hold a second tangent.
std::vector<uint> generate_tangents(UncookedGeometry& geometry) {
    MeshData& mesh = geometry.mesh;
    if (!mesh.tangents.empty() || geometry.tangents == TangentGeneration::never) return {};
    const std::span<const vec2> uvs = geometry.tangent_uvs ? *geometry.tangent_uvs : mesh.uv0;
    return geometry.tangents == TangentGeneration::always ? add_tangents(mesh, uvs) : add_default_tangents(mesh, uvs);
}

/// Clears what morph targets add to tangents, and drops the deltas that then change nothing.
void drop_tangent_deltas(Deformation& deformation) {
    std::vector<MorphDelta> kept;
    for (RestVertex& vertex : deformation.vertices) {
        const auto first = uint(kept.size());
        for (const MorphDelta& delta : deformation.deltas_of(vertex)) {
            if (delta.position == vec3(0) && delta.normal == vec3(0)) continue;
            kept.push_back({delta.target, delta.position, delta.normal, vec3(0)});
        }
        vertex.first_delta = first;
        vertex.delta_count = uint(kept.size()) - first;
    }
    deformation.deltas = std::move(kept);
}

void attach_deformation(MeshData& mesh, Deformation deformation, std::span<const uint> originals,
                        std::string_view name) {
    deformation.has_normals = !mesh.normals.empty();
    deformation.has_tangents = !mesh.tangents.empty();
    if (!deformation.has_tangents) drop_tangent_deltas(deformation);
    if (mesh.indices.empty() || (deformation.deltas.empty() && deformation.joint_count == 0)) return;

    deformation.vertices.reserve(mesh.positions.size());
    for (const uint original : originals) deformation.vertices.push_back(deformation.vertices[original]);
    std::uint64_t delta_count = 0;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        RestVertex& vertex = deformation.vertices.at(i);
        vertex.position = mesh.positions[i];
        vertex.normal = deformation.has_normals ? mesh.normals[i] : vec3(0);
        vertex.tangent = deformation.has_tangents ? mesh.tangents[i] : vec4(0);
        delta_count += vertex.delta_count;
    }
    if (delta_count > limits::morph_deltas) {
        fail("{} has {} morph deltas once its tangents are made, past the limit of {}", name, delta_count,
             limits::morph_deltas);
    }

    std::vector<uint> corners = mesh.indices;
    deformation.weld(corners);
    mesh.rest_vertices.assign(mesh.positions.size(), 0);
    for (std::size_t i = 0; i < corners.size(); ++i) mesh.rest_vertices[mesh.indices[i]] = corners[i];
    mesh.deformation = std::make_shared<Deformation>(std::move(deformation));
}

/// Gives each corner a vertex of its own, if that takes fewer vertices than the arrays hold.
void drop_unused_vertices(MeshData& mesh) {
    if (mesh.indices.size() >= mesh.positions.size()) return;
    const auto gather = [&](auto& values) {
        if (values.empty()) return;
        std::remove_reference_t<decltype(values)> used;
        used.reserve(mesh.indices.size());
        for (const uint index : mesh.indices) used.push_back(values[index]);
        values = std::move(used);
    };
    gather(mesh.positions);
    gather(mesh.normals);
    gather(mesh.tangents);
    gather(mesh.uv0);
    gather(mesh.uv1);
    gather(mesh.colors);
    gather(mesh.rest_vertices);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
}

}  // namespace

MeshData prepare_geometry(UncookedGeometry geometry, std::string_view name, Diagnostics& diagnostics) {
    MeshData& mesh = geometry.mesh;
    check_mesh_arrays(mesh);
    if (drop_void_tangents(mesh))
        diagnostics.warn(fmt::format("{} has tangents of zero length; all are made anew", name));
    const std::vector<uint> originals = generate_tangents(geometry);
    if (geometry.deformation) attach_deformation(mesh, std::move(*geometry.deformation), originals, name);
    if (geometry.has_unused_vertices) drop_unused_vertices(mesh);
    return std::move(mesh);
}

}  // namespace oriel
