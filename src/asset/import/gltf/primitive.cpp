#include "asset/import/gltf/primitive.h"

#include "asset/import/mesh_repair.h"
#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

Mode read_mode(const JsonCursor& primitive) {
    const std::uint64_t mode = primitive["mode"].integer(std::uint64_t(Mode::triangles));
    if (mode > std::uint64_t(Mode::triangle_fan)) primitive["mode"].fail("must be 0 to 6, not {}", mode);
    // Draco data is a list of triangles, even where the primitive was a strip.
    return primitive["extensions"]["KHR_draco_mesh_compression"] ? Mode::triangles : Mode(mode);
}

std::vector<uint> as_list(std::vector<uint> indices, Mode mode) {
    const std::size_t count = indices.size();
    std::vector<uint> list;
    switch (mode) {
        case Mode::line_loop:
        case Mode::line_strip:
            for (std::size_t i = 0; i + 1 < count; ++i) list.insert(list.end(), {indices[i], indices[i + 1]});
            if (mode == Mode::line_loop && count > 2) list.insert(list.end(), {indices.back(), indices.front()});
            return list;
        case Mode::triangle_strip:
            for (std::size_t i = 0; i + 2 < count; ++i) {
                list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
            }
            return list;
        case Mode::triangle_fan:
            for (std::size_t i = 0; i + 2 < count; ++i)
                list.insert(list.end(), {indices[i + 1], indices[i + 2], indices[0]});
            return list;
        default:
            return indices;
    }
}

std::vector<vec2> read_uvs(Document& document, VertexSource& source, uint set) {
    const std::string name = fmt::format("TEXCOORD_{}", set);
    if (source.has(name)) return source.read(name, {2, 4}).as<vec2>();
    document.warn(source.primitive(), fmt::format("lacks {}, which its material reads; {} stands in for it", name,
                                                  source.has("TEXCOORD_0") ? "TEXCOORD_0" : "(0, 0)"));
    return source.read("TEXCOORD_0", {2, 4}).as<vec2>();
}

void drop_flawed_corners(Document& document, const JsonCursor& primitive, MeshData& mesh) {
    const std::optional<uint> flawed = drop_flawed_primitives(mesh);
    if (!flawed) return;
    document.diagnostics().warn_of_loss(
        *flawed >= mesh.positions.size()
            ? primitive["indices"].describe("has the index {}, but there are {} vertices", *flawed,
                                            mesh.positions.size())
            : primitive["attributes"]["POSITION"].describe(
                  "has a coordinate that is NaN or past the limit of {}, at vertex {}", limits::coordinate, *flawed),
        "what has such a corner is left out");
}

}  // namespace

Topology read_topology(const JsonCursor& primitive) {
    const Mode mode = read_mode(primitive);
    return mode == Mode::points ? Topology::points : mode < Mode::triangles ? Topology::lines : Topology::triangles;
}

UncookedGeometry read_primitive(Document& document, const JsonCursor& primitive, const VertexNeeds& needs,
                                const Deformer& deformer) {
    VertexSource source(document, primitive);
    MeshData mesh{.topology = read_topology(primitive), .positions = source.read_positions()};
    mesh.indices = as_list(source.read_indices(), read_mode(primitive));
    if (const std::size_t spare = mesh.indices.size() % corner_count(mesh.topology)) {
        document.warn(primitive, fmt::format("ends with {} vertices that complete nothing; they are not drawn", spare));
        mesh.indices.resize(mesh.indices.size() - spare);
    }
    drop_flawed_corners(document, primitive, mesh);
    mesh.normals = source.read("NORMAL", {3}).as<vec3>();
    if (!mesh.normals.empty()) mesh.tangents = source.read("TANGENT", {4}).as<vec4>();
    mesh.uv0 =
        needs.uv_sets[0] ? read_uvs(document, source, *needs.uv_sets[0]) : source.read("TEXCOORD_0", {2, 4}).as<vec2>();
    if (needs.uv_sets[1]) mesh.uv1 = read_uvs(document, source, *needs.uv_sets[1]);
    mesh.colors = source.read("COLOR_0", {3, 4}).as(vec4(1));

    mend_normals(mesh);

    // Some exporters give all the primitives of a mesh one array of vertices, of which each uses a little.
    UncookedGeometry geometry{.mesh = std::move(mesh), .has_unused_vertices = true};
    if (needs.tangents) {
        geometry.tangents = TangentGeneration::always;
        geometry.tangent_uvs = needs.tangents->place == 0 ? geometry.mesh.uv0 : geometry.mesh.uv1;
        for (vec2& uv : *geometry.tangent_uvs) uv = needs.tangents->transform * uv;
    } else if (primitive["targets"]) {
        geometry.tangent_uvs = geometry.mesh.uv0;  // as they are before morph targets change them
    }
    geometry.deformation = read_deformation(deformer, source, geometry.mesh);
    return geometry;
}

}  // namespace oriel::gltf
